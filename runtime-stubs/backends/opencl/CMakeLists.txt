find_path(HIPSHOT_OPENCL_INCLUDE_DIR CL/cl_icd.h REQUIRED)

# Searched last, since the folder may hold other libraries' headers too.
add_library(hipshot-opencl-headers INTERFACE)
target_compile_options(hipshot-opencl-headers INTERFACE
                       -idirafter${HIPSHOT_OPENCL_INCLUDE_DIR})

file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
set_source_files_properties(${Sources} TARGET_DIRECTORY hipshot-objects
  PROPERTIES COMPILE_OPTIONS -idirafter${HIPSHOT_OPENCL_INCLUDE_DIR})
set_source_files_properties(Pocl.cpp TARGET_DIRECTORY hipshot-objects PROPERTIES
  COMPILE_DEFINITIONS HIPSHOT_CPU_DEVICE_ROOT="${HIPSHOT_CPU_DEVICE_ROOT}")
