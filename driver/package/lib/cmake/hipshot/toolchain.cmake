# Makes Hipshot a project's HIP and C++ compiler (docs/cmake.md).
include("${CMAKE_CURRENT_LIST_DIR}/installation.cmake")

if(NOT CMAKE_HIP_COMPILER)
  set(CMAKE_HIP_COMPILER "${HIPSHOT_PREFIX}/bin/hipshot" CACHE FILEPATH
      "HIP compiler")
endif()
hipshot_explain_compiler("${CMAKE_HIP_COMPILER}" _hipshot_objection)
if(_hipshot_objection)
  message(FATAL_ERROR "CMAKE_HIP_COMPILER ${_hipshot_objection}. Leave it unset.")
endif()

if(NOT DEFINED HIPSHOT_OFFLOAD_ARCH AND DEFINED ENV{HIPSHOT_OFFLOAD_ARCH})
  set(HIPSHOT_OFFLOAD_ARCH "$ENV{HIPSHOT_OFFLOAD_ARCH}" CACHE STRING
      "Targets that replace the AMD processors that the project names")
endif()
if(DEFINED HIPSHOT_OFFLOAD_ARCH)
  # For the programs that the project runs while it is configured.
  string(REGEX REPLACE "[; ]+" "," _hipshot_replacements "${HIPSHOT_OFFLOAD_ARCH}")
  set(ENV{HIPSHOT_OFFLOAD_ARCH} "${_hipshot_replacements}")
endif()

set(CMAKE_HIP_PLATFORM amd CACHE STRING "HIP platform")
set(CMAKE_HIP_COMPILER_ROCM_ROOT "${HIPSHOT_PREFIX}")
hipshot_choose_targets(_hipshot_targets)
set(CMAKE_HIP_ARCHITECTURES "${_hipshot_targets}" CACHE STRING "HIP targets")
# The driver's own default is hipcc's, -O3.
set(CMAKE_HIP_FLAGS_DEBUG_INIT -O0)

# hip::device has the C++ compiler compile HIP.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER "${HIPSHOT_PREFIX}/bin/hipshot-c++" CACHE FILEPATH
      "C++ compiler")
endif()

# On the command line, so that a new value rebuilds, and ccache sees it.
if(HIPSHOT_OFFLOAD_ARCH)
  set(_hipshot_compiler "${CMAKE_CXX_COMPILER}")
  if(NOT _hipshot_compiler)
    get_filename_component(_hipshot_compiler "$ENV{CXX}" PROGRAM
                           PROGRAM_ARGS _hipshot_arguments)
  endif()
  hipshot_is_driver("${_hipshot_compiler}" _hipshot_ours)
  set(_hipshot_languages HIP)
  if(_hipshot_ours)
    set(_hipshot_languages HIP,CXX)
    # Projects choose the flags for C by the kind of their C++ compiler.
    if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
      set(CMAKE_C_COMPILER "${HIPSHOT_PREFIX}/bin/amdclang" CACHE FILEPATH
          "C compiler")
    endif()
  endif()
  set(_hipshot_option "--hipshot-offload-arch=${_hipshot_replacements}")
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:${_hipshot_languages}>:${_hipshot_option}>")
  add_link_options("$<$<LINK_LANGUAGE:${_hipshot_languages}>:${_hipshot_option}>")
endif()

# CMake would look for Clang's companions beside the driver.
foreach(_hipshot_language C CXX HIP)
  foreach(_hipshot_tool ar ranlib)
    string(TOUPPER "CMAKE_${_hipshot_language}_COMPILER_${_hipshot_tool}"
           _hipshot_variable)
    hipshot_is_driver("${CMAKE_${_hipshot_language}_COMPILER}" _hipshot_ours)
    if(_hipshot_ours)
      set(${_hipshot_variable}
          "${HIPSHOT_PREFIX}/lib/hipshot/toolchain/bin/llvm-${_hipshot_tool}"
          CACHE FILEPATH "For link-time optimisation")
    endif()
  endforeach()
endforeach()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF CACHE BOOL "Scan for C++ modules")

# Projects often put /opt/rocm first in CMAKE_PREFIX_PATH.
set(hip_DIR "${HIPSHOT_PREFIX}/lib/cmake/hip" CACHE PATH "The hip package")
set(HIP_DIR "${HIPSHOT_PREFIX}/lib/cmake/hip" CACHE PATH "The HIP package")
set(hiprtc_DIR "${HIPSHOT_PREFIX}/lib/cmake/hiprtc" CACHE PATH "The hiprtc package")
# For find modules that look for hipcc, the headers and a library amdhip64.
list(PREPEND CMAKE_PREFIX_PATH "${HIPSHOT_PREFIX}/lib/hipshot/rocm"
     "${HIPSHOT_PREFIX}")
list(REMOVE_DUPLICATES CMAKE_PREFIX_PATH)
