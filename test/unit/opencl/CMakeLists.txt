hipshot_unit_test(opencl-tests LIBRARIES hipshot-recorded-asan SOURCES PrintfTest.cpp
                  ${PROJECT_SOURCE_DIR}/runtime-stubs/backends/opencl/Printf.cpp)
