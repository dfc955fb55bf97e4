file(GLOB Sources CONFIGURE_DEPENDS *.cpp host/*.cpp device/*.cpp
     device/effects/*.cpp device/tables/*.cpp device/amdgpu/*.cpp
     device/nvptx/*.cpp)
add_library(hipshot-passes STATIC ${Sources})
hipshot_unify_folders(hipshot-passes)
target_include_directories(hipshot-passes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hipshot-passes PUBLIC hipshot-abi hipshot-llvm)

add_subdirectory(device/spirv)
