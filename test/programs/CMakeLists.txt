find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Tests that read the built programs require this fixture.
add_test(NAME programs
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py
                 --build-dir ${PROJECT_BINARY_DIR})
set_tests_properties(programs PROPERTIES
                     FIXTURES_SETUP programs RUN_SERIAL ON TIMEOUT 1500)

# Correct programs that come nearest to a report. The rest take minutes.
add_test(NAME programs-checked
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run.py
                 --build-dir ${PROJECT_BINARY_DIR} --check
                 alias-restrict-barrier wave-lockstep device/heap
                 graphs/lifetimes hipcub-groups)
set_tests_properties(programs-checked PROPERTIES RUN_SERIAL ON TIMEOUT 900)
