cmake_minimum_required(VERSION 3.25)
project(Hipshot VERSION 0.1.0 LANGUAGES C CXX)

option(HIPSHOT_BUILD_TESTS "Build the tests and benchmarks" ON)
set(HIPSHOT_CPU_DEVICE_ROOT "" CACHE PATH
    "Prefix that holds PoCL, the device used when there is no GPU")
set(HIPSHOT_ROCM_LIBRARIES_ROOT "" CACHE PATH
    "Prefix that holds the headers of ROCm's libraries")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The build tree has the shape of an installed prefix.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Another compiler's new warnings should not stop a user's build.
add_compile_options(-Wall -Wextra $<$<CXX_COMPILER_ID:Clang>:-Werror>)

include(cmake/LinkerScript.cmake)
include(cmake/UnityBuild.cmake)
include(cmake/UseLLVM.cmake)

add_subdirectory(runtime-stubs)
add_subdirectory(llvm-passes)
add_subdirectory(clang-plugin)
add_subdirectory(driver)
add_subdirectory(hiprtc)
add_subdirectory(packaging/rocm-libraries)
if(HIPSHOT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
