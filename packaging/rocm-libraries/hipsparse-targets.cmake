target_include_directories(roc::hipsparse INTERFACE "${_hipshot_include}/hipsparse")
target_link_libraries(roc::hipsparse INTERFACE
  "${_hipshot_include}/../lib/libhipshot-sparse.so" hip::host)
