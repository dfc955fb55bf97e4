find_path(HIPSHOT_OPENCL_INCLUDE_DIR CL/cl_icd.h REQUIRED)

# Searched last, since the folder may hold other libraries' headers too.
add_library(hipshot-opencl-headers INTERFACE)
target_compile_options(hipshot-opencl-headers INTERFACE
                       -idirafter${HIPSHOT_OPENCL_INCLUDE_DIR})

target_link_libraries(hipshot-objects PRIVATE hipshot-opencl-headers)
set_source_files_properties(pocl/Installation.cpp
  TARGET_DIRECTORY hipshot-objects PROPERTIES
  COMPILE_DEFINITIONS HIPSHOT_CPU_DEVICE_ROOT="${HIPSHOT_CPU_DEVICE_ROOT}")
