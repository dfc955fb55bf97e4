find_package(GTest REQUIRED CONFIG)

set(HIPSHOT_TEST_TOOLS_ROOT "" CACHE PATH "Prefix that holds env/test.yml")

# Builds what only the tests need.
add_custom_target(test-programs)

# hipshot_unit_test(NAME SOURCES file... LIBRARIES target...)
function(hipshot_unit_test Name)
  cmake_parse_arguments(PARSE_ARGV 1 Arg "" "" "SOURCES;LIBRARIES")
  add_executable(${Name} EXCLUDE_FROM_ALL ${Arg_SOURCES})
  target_link_libraries(${Name} PRIVATE ${Arg_LIBRARIES} GTest::gtest_main)
  # GoogleTest may need a newer C++ library than the system's.
  target_link_directories(${Name} PRIVATE $<TARGET_FILE_DIR:GTest::gtest>)
  # Optimising test code takes longer than running it.
  target_compile_options(${Name} PRIVATE -O0)
  set_target_properties(${Name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(test-programs ${Name})
  add_test(NAME ${Name} COMMAND ${Name})
endfunction()

# Every suite registers itself with CTest.
file(GLOB Suites CONFIGURE_DEPENDS */CMakeLists.txt unit/*/CMakeLists.txt)
foreach(Suite IN LISTS Suites)
  cmake_path(GET Suite PARENT_PATH Directory)
  add_subdirectory(${Directory})
endforeach()
