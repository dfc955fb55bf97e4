# The runtime's core over a recording backend, once for each set of sanitizers.
foreach(Sanitizer asan tsan)
  set(Name hipshot-recorded-${Sanitizer})
  add_library(${Name} STATIC EXCLUDE_FROM_ALL
              RecordingBackend.cpp Simulator.cpp TestKernels.cpp)
  hipshot_unify_folders(${Name})
  set_target_properties(${Name} PROPERTIES
                        ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${Name} PUBLIC hipshot-core-${Sanitizer} PRIVATE GTest::gtest)
endforeach()

file(GLOB Tests CONFIGURE_DEPENDS *Test.cpp)
list(FILTER Tests EXCLUDE REGEX "/ThreadsTest\\.cpp$")
hipshot_unit_test(runtime-tests SOURCES ${Tests} LIBRARIES hipshot-recorded-asan)
hipshot_unify_folders(runtime-tests)
hipshot_unit_test(runtime-thread-tests SOURCES ThreadsTest.cpp
                  LIBRARIES hipshot-recorded-tsan)
