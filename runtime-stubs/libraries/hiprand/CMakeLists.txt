file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
add_library(hiprand STATIC ${Sources})
hipshot_unify_folders(hiprand)
target_link_libraries(hiprand PRIVATE hipshot-library-common)
set_target_properties(hiprand PROPERTIES
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${Folder})
install(TARGETS hiprand DESTINATION ${Folder})
hipshot_add_linker_script(hiprand hipshot/libraries/libhiprand.a)

# Makefiles name rocRAND after hipRAND, which under ROCm is built on it.
hipshot_link_library(librocrand.a libhiprand.a)
