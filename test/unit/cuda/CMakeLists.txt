add_library(cuda-client MODULE EXCLUDE_FROM_ALL Client.cpp)
set_target_properties(cuda-client PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# As a user's program might be: sanitized, and linked to the usual runtime.
hipshot_unit_test(cuda-tests SOURCES OtherClientsTest.cpp LIBRARIES hipshot-static)
target_compile_definitions(cuda-tests PRIVATE CLIENT="$<TARGET_FILE:cuda-client>")
target_compile_options(cuda-tests PRIVATE -fsanitize=address)
target_link_options(cuda-tests PRIVATE -fsanitize=address)
add_dependencies(cuda-tests cuda-client)
