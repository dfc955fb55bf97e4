# A test double for libcuda, which the tests in lit/cuda find by LD_LIBRARY_PATH.
file(GLOB Sources CONFIGURE_DEPENDS fake-driver/*.cpp)
add_library(fake-cuda SHARED EXCLUDE_FROM_ALL ${Sources})
hipshot_unify_folders(fake-cuda)
target_link_libraries(fake-cuda PRIVATE hipshot-abi hipshot-internal)
target_compile_options(fake-cuda PRIVATE -O0)
target_link_options(fake-cuda PRIVATE LINKER:--no-undefined)
set_target_properties(fake-cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake-driver)
add_dependencies(test-programs fake-cuda)
