# The stored formats, shared by the compiler and the runtime. Standard C++ only.
file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
add_library(hipshot-abi STATIC ${Sources})
hipshot_unify_folders(hipshot-abi)
target_include_directories(hipshot-abi PUBLIC ${PROJECT_SOURCE_DIR}/runtime-stubs)
set_target_properties(hipshot-abi PROPERTIES CXX_VISIBILITY_PRESET hidden)
