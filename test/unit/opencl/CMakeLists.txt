set(Backend ${PROJECT_SOURCE_DIR}/runtime-stubs/backends/opencl)
hipshot_unit_test(opencl-tests LIBRARIES hipshot-recorded-asan
                  SOURCES AnchorsTest.cpp ${Backend}/pocl/Anchors.cpp
                          ArenaTest.cpp ${Backend}/Arena.cpp ${Backend}/FreeRanges.cpp
                          PrintfTest.cpp ${Backend}/Printf.cpp
                          RewritesTest.cpp ${Backend}/GenericPointers.cpp
                          ${Backend}/Scopes.cpp ${Backend}/SpirvCode.cpp)
