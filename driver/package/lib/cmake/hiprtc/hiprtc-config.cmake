# find_package(hiprtc): hiprtc::hiprtc compiles device code at run time.
include("${CMAKE_CURRENT_LIST_DIR}/../hipshot/installation.cmake")

set(hiprtc_INCLUDE_DIR "${HIPSHOT_PREFIX}/include")
set(hiprtc_INCLUDE_DIRS "${HIPSHOT_PREFIX}/include")
set(hiprtc_BIN_INSTALL_DIR "${HIPSHOT_PREFIX}/bin")
set(hiprtc_LIB_INSTALL_DIR "${HIPSHOT_PREFIX}/lib")
set(hiprtc_LIBRARIES hiprtc::hiprtc)

if(NOT TARGET hiprtc::hiprtc)
  hipshot_import_library(hiprtc::hiprtc hiprtc)
endif()
