# The runtime, built again with each set of sanitizers. Unit tests link its core
# over a recording backend. The test programs load the whole of it in place of
# the usual library, and so take it through the HIP API and a real driver.
set(Runtime ${PROJECT_SOURCE_DIR}/runtime-stubs)
file(GLOB_RECURSE CoreSources CONFIGURE_DEPENDS ${Runtime}/*.cpp)
list(FILTER CoreSources EXCLUDE REGEX "/runtime-stubs/(api|backends|info|libraries)/")
file(GLOB_RECURSE OuterSources CONFIGURE_DEPENDS
     ${Runtime}/api/*.cpp ${Runtime}/backends/*.cpp)
# The recording backend has its own clock.
list(REMOVE_ITEM CoreSources ${Runtime}/gather/Clock.cpp)
list(APPEND OuterSources ${Runtime}/gather/Clock.cpp)
set_source_files_properties(${Runtime}/api/PerThreadStream.cpp ${Runtime}/api/ProcAddress.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It reads whole segments, and so the gaps that ASan puts between constants.
set_source_files_properties(${Runtime}/backends/cuda/OtherClients.cpp PROPERTIES
                            COMPILE_OPTIONS "-O2;-fno-sanitize=address")
find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(hipshot_sanitized_runtime Name Sanitizers)
  set(Folder ${CMAKE_CURRENT_BINARY_DIR}/${Name})
  add_library(hipshot-core-${Name} OBJECT EXCLUDE_FROM_ALL ${CoreSources})
  hipshot_unify_folders(hipshot-core-${Name})
  target_compile_options(hipshot-core-${Name} PUBLIC -O0 -gline-tables-only
                         -fsanitize=${Sanitizers} -fno-sanitize-recover=all)
  target_link_options(hipshot-core-${Name} PUBLIC -fsanitize=${Sanitizers})
  target_link_libraries(hipshot-core-${Name} PUBLIC hipshot-internal)

  add_library(hipshot-${Name} SHARED EXCLUDE_FROM_ALL ${OuterSources})
  hipshot_unify_folders(hipshot-${Name})
  target_link_libraries(hipshot-${Name} PRIVATE
                        hipshot-core-${Name} hipshot-opencl-headers)
  target_compile_definitions(hipshot-${Name} PRIVATE
                             HIPSHOT_CPU_DEVICE_ROOT="${HIPSHOT_CPU_DEVICE_ROOT}")
  target_link_options(hipshot-${Name} PRIVATE -shared-libsan LINKER:-z,nodelete
                      LINKER:--version-script=${Runtime}/exports.map)
  set_target_properties(hipshot-${Name} PROPERTIES OUTPUT_NAME hipshot SOVERSION 0
                        LIBRARY_OUTPUT_DIRECTORY ${Folder})
  add_dependencies(test-programs hipshot-${Name})

  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir
                  OUTPUT_VARIABLE Resources OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(GLOB Library ${Resources}/lib/*/libclang_rt.${Name}-x86_64.so
                    ${Resources}/lib/x86_64*/libclang_rt.${Name}.so)
  file(COPY ${Library} DESTINATION ${Folder})

  add_test(NAME programs-${Name}
           COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/test/programs/run.py
                   --build-dir ${PROJECT_BINARY_DIR} --run-only --sanitizer ${Name}
                   O3$ ^api/)
  set_tests_properties(programs-${Name} PROPERTIES
                       FIXTURES_REQUIRED programs RUN_SERIAL ON)
endfunction()

hipshot_sanitized_runtime(asan address,undefined)
hipshot_sanitized_runtime(tsan thread)
