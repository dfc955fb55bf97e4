find_package(Python3 REQUIRED COMPONENTS Interpreter)

# A few seeds. docs/testing.md says how to run thousands.
set(Run Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py
        --compiler $<TARGET_FILE:hipshot> --offload-arch=spirv64)
add_test(NAME differential COMMAND ${Run} --cases 16)
add_test(NAME differential-arguments
         COMMAND ${Run} --kind arguments --first 2 --cases 2 --levels 3)
add_test(NAME differential-blocks COMMAND ${Run} --kind blocks --cases 100)
add_test(NAME differential-folded
         COMMAND ${Run} --kind blocks --cases 20 --levels 3 --fold)
add_test(NAME differential-cut COMMAND ${Run} --cases 8 --levels 3 --fold)
add_test(NAME differential-waves COMMAND ${Run} --kind waves --cases 40)
add_test(NAME differential-matrices
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/matrices.py
                 --compiler $<TARGET_FILE:hipshot>)
foreach(Mechanism meetings reconvergence)
  add_test(NAME differential-without-${Mechanism}
           COMMAND ${Run} --kind waves --cases 12 --levels 3 --without ${Mechanism})
endforeach()
get_directory_property(Tests TESTS)
set_tests_properties(${Tests} PROPERTIES
                     ENVIRONMENT HIPSHOT_BACKEND=opencl TIMEOUT 900)
