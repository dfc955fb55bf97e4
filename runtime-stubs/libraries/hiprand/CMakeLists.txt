# A glob, so that the build notices when the headers arrive.
file(GLOB Found CONFIGURE_DEPENDS
     "${HIPSHOT_ROCM_LIBRARIES_ROOT}/include/hiprand/hiprand.h")
if(NOT HIPSHOT_ROCM_LIBRARIES_ROOT OR NOT Found)
  return()
endif()

# The linker searches this folder last, so ROCm's own library wins.
set(Folder lib/hipshot/libraries)
add_library(hiprand STATIC Generator.cpp)
target_include_directories(hiprand SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_compile_definitions(hiprand PRIVATE __HIP_PLATFORM_AMD__=1)
set_target_properties(hiprand PROPERTIES
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${Folder})
install(TARGETS hiprand DESTINATION ${Folder})

# Makefiles name rocRAND after hipRAND, which under ROCm is built on it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${Folder})
file(CREATE_LINK libhiprand.a ${PROJECT_BINARY_DIR}/${Folder}/librocrand.a SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/${Folder}/librocrand.a DESTINATION ${Folder})
