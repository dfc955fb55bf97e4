add_subdirectory(abi)

find_package(SPIRV-Tools REQUIRED CONFIG)
file(GLOB Sources CONFIGURE_DEPENDS tool/*.cpp)
add_executable(hipshot-spirv ${Sources})
target_link_libraries(hipshot-spirv PRIVATE hipshot-passes SPIRV-Tools-shared)
hipshot_unify_folders(hipshot-spirv)
set_target_properties(hipshot-spirv PROPERTIES
                      INSTALL_RPATH $ORIGIN/../lib/hipshot/toolchain/lib)
install(TARGETS hipshot-spirv)
