hipshot_unit_test(optimiser-tests SOURCES OptimiserTest.cpp
                  ${PROJECT_SOURCE_DIR}/runtime-stubs/graph/Optimiser.cpp
                  LIBRARIES hipshot-abi)
