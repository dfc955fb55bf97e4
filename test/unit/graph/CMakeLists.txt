hipshot_unit_test(optimiser-tests SOURCES OptimiserTest.cpp PlanTest.cpp
                  ${PROJECT_SOURCE_DIR}/runtime-stubs/graph/Optimiser.cpp
                  ${PROJECT_SOURCE_DIR}/runtime-stubs/graph/Plan.cpp
                  LIBRARIES hipshot-abi)
