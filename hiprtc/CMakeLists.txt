# The library only passes requests to the program, so no LLVM enters the user's
# process, where it could meet that of an OpenCL driver.
file(GLOB Sources CONFIGURE_DEPENDS library/*.cpp)
add_library(hiprtc SHARED ${Sources})
hipshot_unify_folders(hiprtc)
target_include_directories(hiprtc PRIVATE .)
target_link_libraries(hiprtc PRIVATE hipshot-internal hipshot-shared)
target_link_options(hiprtc PRIVATE LINKER:--no-undefined
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/runtime-stubs/exports.map)
set_target_properties(hiprtc PROPERTIES SOVERSION 0 INSTALL_RPATH $ORIGIN
                      CXX_VISIBILITY_PRESET hidden)

file(GLOB Sources CONFIGURE_DEPENDS compiler/*.cpp)
add_executable(hipshot-rtc ${Sources})
hipshot_unify_folders(hipshot-rtc)
target_include_directories(hipshot-rtc PRIVATE .)
target_link_libraries(hipshot-rtc PRIVATE hipshot-driver hipshot-abi)
set_target_properties(hipshot-rtc PROPERTIES
                      INSTALL_RPATH $ORIGIN/../lib/hipshot/toolchain/lib)

install(TARGETS hiprtc DESTINATION lib)
install(TARGETS hipshot-rtc DESTINATION bin)
