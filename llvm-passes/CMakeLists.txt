file(GLOB Sources CONFIGURE_DEPENDS *.cpp host/*.cpp device/*.cpp
     device/effects/*.cpp device/tables/*.cpp device/amdgpu/*.cpp
     device/nvptx/*.cpp)
add_library(hipshot-passes STATIC ${Sources})
target_include_directories(hipshot-passes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hipshot-passes PUBLIC hipshot-abi hipshot-llvm)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/device/spirv/CMakeLists.txt)
  add_subdirectory(device/spirv)
endif()
