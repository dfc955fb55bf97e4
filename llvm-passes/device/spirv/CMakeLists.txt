# The passes that bring Clang's spirv64 bitcode into the subset that we emit.
file(GLOB Sources CONFIGURE_DEPENDS *.cpp abi/*/*.cpp legalize/*.cpp)
add_library(hipshot-spirv-passes STATIC ${Sources})
target_include_directories(hipshot-spirv-passes PUBLIC
                           ${PROJECT_SOURCE_DIR}/llvm-passes)
target_link_libraries(hipshot-spirv-passes PUBLIC hipshot-passes hipshot-llvm
                      hipshot-abi)
hipshot_unify_folders(hipshot-spirv-passes)

add_subdirectory(abi)

find_package(SPIRV-Tools REQUIRED CONFIG)
file(GLOB Sources CONFIGURE_DEPENDS tool/*.cpp)
add_executable(hipshot-spirv ${Sources})
target_link_libraries(hipshot-spirv PRIVATE hipshot-spirv-passes
                      SPIRV-Tools-shared)
hipshot_unify_folders(hipshot-spirv)
set_target_properties(hipshot-spirv PROPERTIES
                      INSTALL_RPATH $ORIGIN/../lib/hipshot/toolchain/lib)
install(TARGETS hipshot-spirv)
