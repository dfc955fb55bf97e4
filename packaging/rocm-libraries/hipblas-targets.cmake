target_include_directories(roc::hipblas INTERFACE "${_hipshot_include}/hipblas")
target_link_libraries(roc::hipblas INTERFACE
  "${_hipshot_include}/../lib/libhipshot-blas.so" hip::host)
