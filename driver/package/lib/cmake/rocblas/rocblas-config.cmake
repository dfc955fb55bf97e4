# find_package(rocblas). Builds that call only hipBLAS ask for it too, so where
# ROCm's own is not installed, roc::rocblas is a target with nothing in it.
foreach(_hipshot_root IN LISTS CMAKE_PREFIX_PATH ITEMS "$ENV{ROCM_PATH}" /opt/rocm /usr)
  foreach(_hipshot_folder lib lib64 "lib/${CMAKE_LIBRARY_ARCHITECTURE}")
    file(GLOB _hipshot_other
         "${_hipshot_root}/${_hipshot_folder}/cmake/rocblas/rocblas-targets.cmake")
    if(_hipshot_other)
      cmake_path(REPLACE_FILENAME _hipshot_other rocblas-config.cmake)
      include("${_hipshot_other}")
      return()
    endif()
  endforeach()
endforeach()

if(NOT TARGET roc::rocblas)
  add_library(roc::rocblas INTERFACE IMPORTED)
endif()
