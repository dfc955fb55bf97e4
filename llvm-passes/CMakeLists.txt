option(HIPSHOT_PASS_ASSERTIONS
       "Give the passes assertions, debug output and statistics" ON)

file(GLOB_RECURSE Sources CONFIGURE_DEPENDS *.cpp)
list(FILTER Sources EXCLUDE REGEX "/spirv/tool/[^/]*$")
add_library(hipshot-passes STATIC ${Sources})
hipshot_unify_folders(hipshot-passes)
target_include_directories(hipshot-passes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hipshot-passes PUBLIC hipshot-abi hipshot-llvm)
if(HIPSHOT_PASS_ASSERTIONS)
  target_compile_options(hipshot-passes PRIVATE -UNDEBUG)
endif()

add_subdirectory(device/spirv)
