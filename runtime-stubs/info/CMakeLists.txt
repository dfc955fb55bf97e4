add_executable(hipshot-info hipshot-info.cpp)
target_link_libraries(hipshot-info PRIVATE hipshot-static)
target_compile_definitions(hipshot-info PRIVATE HIPSHOT_VERSION="${PROJECT_VERSION}")
install(TARGETS hipshot-info DESTINATION bin)
