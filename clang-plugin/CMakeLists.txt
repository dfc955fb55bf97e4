file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
add_library(hipshot-plugin MODULE ${Sources})
target_include_directories(hipshot-plugin SYSTEM PRIVATE ${CLANG_INCLUDE_DIRS})
target_link_libraries(hipshot-plugin PRIVATE hipshot-passes hipshot-spirv-passes
                      clang-cpp)
install(TARGETS hipshot-plugin LIBRARY DESTINATION lib)
