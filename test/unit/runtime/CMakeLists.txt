# The runtime's core over a recording backend, once for each set of sanitizers.
set(Runtime ${PROJECT_SOURCE_DIR}/runtime-stubs)
file(GLOB_RECURSE CoreSources CONFIGURE_DEPENDS ${Runtime}/abi/*.cpp
     ${Runtime}/core/*.cpp ${Runtime}/graph/*.cpp ${Runtime}/profile/*.cpp)
# The recording backend has its own clock.
list(REMOVE_ITEM CoreSources ${Runtime}/core/gather/Clock.cpp)

function(hipshot_sanitized_core Name Sanitizers)
  add_library(${Name} STATIC EXCLUDE_FROM_ALL ${CoreSources}
              RecordingBackend.cpp Simulator.cpp TestKernels.cpp)
  hipshot_unify_folders(${Name})
  set_target_properties(${Name} PROPERTIES
                        ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${Name} PUBLIC -O0 -gline-tables-only
                         -fsanitize=${Sanitizers} -fno-sanitize-recover=all)
  target_link_options(${Name} PUBLIC -fsanitize=${Sanitizers})
  target_link_libraries(${Name} PUBLIC hipshot-internal PRIVATE GTest::gtest)
endfunction()

hipshot_sanitized_core(hipshot-core-asan address,undefined)
hipshot_sanitized_core(hipshot-core-tsan thread)

file(GLOB Tests CONFIGURE_DEPENDS *Test.cpp)
list(FILTER Tests EXCLUDE REGEX "/ThreadsTest\\.cpp$")
hipshot_unit_test(runtime-tests SOURCES ${Tests} LIBRARIES hipshot-core-asan)
hipshot_unify_folders(runtime-tests)
hipshot_unit_test(runtime-thread-tests SOURCES ThreadsTest.cpp
                  LIBRARIES hipshot-core-tsan)
