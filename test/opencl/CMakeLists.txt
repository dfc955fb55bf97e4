# A stand-in for the OpenCL drivers of GPUs, which the tests in lit/opencl name
# in HIPSHOT_OPENCL_DRIVER.
file(GLOB Sources CONFIGURE_DEPENDS fake-driver/*.cpp)
add_library(fake-opencl MODULE EXCLUDE_FROM_ALL ${Sources})
target_link_libraries(fake-opencl PRIVATE hipshot-internal hipshot-opencl-headers)
target_compile_options(fake-opencl PRIVATE -O0)
set_target_properties(fake-opencl PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(test-programs fake-opencl)
