target_include_directories(roc::rocrand INTERFACE "${_hipshot_include}/rocrand")
target_link_libraries(roc::rocrand INTERFACE hip::host)
