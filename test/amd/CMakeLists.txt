# A test double for libamdhip64, which the tests in lit/amd find by ROCM_PATH.
file(GLOB Sources CONFIGURE_DEPENDS fake-runtime/*.cpp)
add_library(fake-amdhip64 SHARED EXCLUDE_FROM_ALL ${Sources})
target_link_libraries(fake-amdhip64 PRIVATE hipshot-abi hipshot-internal)
target_compile_options(fake-amdhip64 PRIVATE -O0)
set_target_properties(fake-amdhip64 PROPERTIES OUTPUT_NAME amdhip64 SOVERSION 7
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake-rocm/lib)

add_library(print-descriptors MODULE EXCLUDE_FROM_ALL PrintDescriptors.cpp)
target_link_libraries(print-descriptors PRIVATE hipshot-internal)
set_target_properties(print-descriptors PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(test-programs fake-amdhip64 print-descriptors)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME code-objects
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-code-objects.py
                 ${LLVM_TOOLS_BINARY_DIR} $<TARGET_FILE:print-descriptors>
                 ${PROJECT_BINARY_DIR}/test/programs/cases)
set_tests_properties(code-objects PROPERTIES FIXTURES_REQUIRED programs)
