find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Faults planted from outside, so that the product has no switch for them.
add_library(fault-no-guard STATIC EXCLUDE_FROM_ALL NoGuard.cpp)
target_link_libraries(fault-no-guard PRIVATE hipshot-internal)
add_library(fault-no-obstacles MODULE EXCLUDE_FROM_ALL NoObstacles.cpp)
target_include_directories(fault-no-obstacles PRIVATE
  ${PROJECT_SOURCE_DIR}/llvm-passes ${PROJECT_SOURCE_DIR}/runtime-stubs)
target_link_libraries(fault-no-obstacles PRIVATE hipshot-llvm)
set_target_properties(fault-no-guard fault-no-obstacles PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(test-programs fault-no-guard fault-no-obstacles)

add_test(NAME generated-tables
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/compare.py
                 --build-dir ${PROJECT_BINARY_DIR} --plant-faults)
add_test(NAME generated-launches
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/near_misses.py
                 --build-dir ${PROJECT_BINARY_DIR} --plant-faults)
