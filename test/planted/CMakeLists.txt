find_package(Python3 REQUIRED COMPONENTS Interpreter)

# A few seeds. docs/testing.md says how to run a thousand.
add_test(NAME planted-bugs
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py
                 --build-dir ${PROJECT_BINARY_DIR} --cases 16)
set_tests_properties(planted-bugs PROPERTIES
                     ENVIRONMENT HIPSHOT_BACKEND=opencl TIMEOUT 900)
