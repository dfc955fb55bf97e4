find_package(Python3 REQUIRED COMPONENTS Interpreter)

# A few seeds. docs/spirv.md says how to run thousands.
add_test(NAME differential
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py
                 --compiler $<TARGET_FILE:hipshot> --cases 16
                 --offload-arch=spirv64)
set_tests_properties(differential PROPERTIES
                     ENVIRONMENT HIPSHOT_BACKEND=opencl TIMEOUT 900)
