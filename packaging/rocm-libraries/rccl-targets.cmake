target_include_directories(roc::rccl INTERFACE "${_hipshot_include}/rccl")
target_link_libraries(roc::rccl INTERFACE
  "${_hipshot_include}/../lib/libhipshot-rccl.so" hip::host)
