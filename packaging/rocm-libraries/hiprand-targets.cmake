target_include_directories(hip::hiprand INTERFACE "${_hipshot_include}/hiprand")
target_link_libraries(hip::hiprand INTERFACE
  "${_hipshot_include}/../lib/hipshot/libraries/libhiprand.a" roc::rocrand)
