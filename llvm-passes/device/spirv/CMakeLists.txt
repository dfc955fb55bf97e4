# The passes that bring Clang's spirv64 bitcode into the subset that we emit.
file(GLOB Sources CONFIGURE_DEPENDS *.cpp abi/*.cpp legalize/*.cpp)
add_library(hipshot-spirv-passes STATIC ${Sources})
target_include_directories(hipshot-spirv-passes PUBLIC
                           ${PROJECT_SOURCE_DIR}/llvm-passes)
target_link_libraries(hipshot-spirv-passes PUBLIC hipshot-passes hipshot-llvm
                      hipshot-abi)
# Each file is small beside the LLVM headers that all of them include.
set_target_properties(hipshot-spirv-passes PROPERTIES UNITY_BUILD ON
                      UNITY_BUILD_MODE GROUP)
file(GLOB Sources *.cpp)
set_source_files_properties(${Sources} PROPERTIES UNITY_GROUP flatten)
file(GLOB Sources legalize/*.cpp)
set_source_files_properties(${Sources} PROPERTIES UNITY_GROUP legalize)

add_subdirectory(abi)

find_package(SPIRV-Tools REQUIRED CONFIG)
file(GLOB Sources CONFIGURE_DEPENDS tool/*.cpp)
add_executable(hipshot-spirv ${Sources})
target_link_libraries(hipshot-spirv PRIVATE hipshot-spirv-passes
                      SPIRV-Tools-shared)
set_target_properties(hipshot-spirv PROPERTIES UNITY_BUILD ON
                      INSTALL_RPATH $ORIGIN/../lib/hipshot/toolchain/lib)
install(TARGETS hipshot-spirv)
