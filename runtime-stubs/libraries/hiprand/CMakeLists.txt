add_library(hiprand STATIC Generator.cpp)
target_include_directories(hiprand SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_compile_definitions(hiprand PRIVATE __HIP_PLATFORM_AMD__=1)
set_target_properties(hiprand PROPERTIES
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${Folder})
install(TARGETS hiprand DESTINATION ${Folder})

# Makefiles name rocRAND after hipRAND, which under ROCm is built on it.
hipshot_link_library(librocrand.a libhiprand.a)
