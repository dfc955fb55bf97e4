# CMake loads this when a project enables the HIP language.
include("${CMAKE_CURRENT_LIST_DIR}/../hipshot/installation.cmake")

if(NOT TARGET hip-lang::device)
  hipshot_import_runtime(hip-lang::device)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
