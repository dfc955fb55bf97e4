# find_package(hip): hip::host calls the runtime, and hip::device also has a
# target's C++ files compiled as HIP.
include("${CMAKE_CURRENT_LIST_DIR}/../hipshot/installation.cmake")

set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)
foreach(_hipshot_name hip HIP)
  set(${_hipshot_name}_INCLUDE_DIR "${HIPSHOT_PREFIX}/include")
  set(${_hipshot_name}_INCLUDE_DIRS "${HIPSHOT_PREFIX}/include")
  set(${_hipshot_name}_BIN_INSTALL_DIR "${HIPSHOT_PREFIX}/bin")
  set(${_hipshot_name}_LIB_INSTALL_DIR "${HIPSHOT_PREFIX}/lib")
  set(${_hipshot_name}_HIPCC_EXECUTABLE "${HIPSHOT_PREFIX}/bin/hipcc")
  set(${_hipshot_name}_HIPCONFIG_EXECUTABLE "${HIPSHOT_PREFIX}/bin/hipconfig")
  set(${_hipshot_name}_LIBRARIES hip::host hip::device)
endforeach()

function(hipshot_define_device_target)
  add_library(hip::device INTERFACE IMPORTED)
  target_link_libraries(hip::device INTERFACE hip::host)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()

  hipshot_explain_compiler("${CMAKE_CXX_COMPILER}" Objection)
  set(Objection "${Objection}. Configure with -DCMAKE_TOOLCHAIN_FILE=\
${HIPSHOT_PREFIX}/lib/cmake/hipshot/toolchain.cmake")
  hipshot_is_driver("${CMAKE_CXX_COMPILER}" IsDriver)
  if(IsDriver)
    hipshot_choose_targets(Targets)
    list(JOIN Targets "," Targets)
    target_compile_options(hip::device INTERFACE
      "$<$<COMPILE_LANGUAGE:CXX>:-xhip;--offload-arch=${Targets}>")
  elseif(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    # No such target exists, so CMake shows this, but only if hip::device is used.
    target_link_libraries(hip::device INTERFACE
      "For hip::device, CMAKE_CXX_COMPILER ${Objection}")
  else()
    message(STATUS "For kernels in C++ files, CMAKE_CXX_COMPILER ${Objection}")
  endif()
endfunction()

if(NOT TARGET hip::host)
  hipshot_import_runtime(hip::amdhip64)
  add_library(hip::host INTERFACE IMPORTED)
  target_link_libraries(hip::host INTERFACE hip::amdhip64)
  hipshot_define_device_target()
endif()
