target_include_directories(hip::hipfft INTERFACE "${_hipshot_include}/hipfft")
target_link_libraries(hip::hipfft INTERFACE
  "${_hipshot_include}/../lib/libhipshot-fft.so" hip::host)
