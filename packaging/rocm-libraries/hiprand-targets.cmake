target_include_directories(hip::hiprand INTERFACE "${_hipshot_include}/hiprand")
target_link_libraries(hip::hiprand INTERFACE roc::rocrand)
