# The files that make the build tree, or an installed prefix, usable by others.
set(Staged ${PROJECT_BINARY_DIR})

file(GLOB_RECURSE Templates RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     CONFIGURE_DEPENDS lib/*)
foreach(File IN LISTS Templates)
  configure_file(${File} ${Staged}/${File} @ONLY)
endforeach()

file(STRINGS ${PROJECT_SOURCE_DIR}/runtime-stubs/include/hip/hip_version.h
     HipVersion REGEX "define HIP_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM HipVersion REPLACE ".* " "")
list(JOIN HipVersion . HipVersion)
include(CMakePackageConfigHelpers)
foreach(Name hip hiprtc)
  write_basic_package_version_file(
    ${Staged}/lib/cmake/${Name}/${Name}-config-version.cmake
    VERSION ${HipVersion} COMPATIBILITY AnyNewerVersion)
endforeach()
install(DIRECTORY ${Staged}/lib/cmake ${Staged}/lib/pkgconfig DESTINATION lib)
file(WRITE ${Staged}/.info/version "${HipVersion}\n")
install(FILES ${Staged}/.info/version DESTINATION .info)

function(hipshot_link Name Destination)
  cmake_path(GET Name PARENT_PATH Directory)
  file(MAKE_DIRECTORY ${Staged}/${Directory})
  file(CREATE_LINK ${Destination} ${Staged}/${Name} SYMBOLIC)
  install(FILES ${Staged}/${Name} DESTINATION ${Directory})
endfunction()

hipshot_link(bin/hipcc hipshot)
hipshot_link(bin/hipshot-c++ hipshot)
hipshot_link(bin/hipconfig hipshot-config)
# What builds for ROCm run, where they look for it.
hipshot_link(bin/rocm_agent_enumerator hipshot-config)
foreach(Name amdclang amdclang++)
  hipshot_link(bin/${Name} hipshot)
endforeach()
foreach(Name amdclang amdclang++ clang clang++)
  hipshot_link(llvm/bin/${Name} ../../bin/hipshot)
endforeach()
foreach(Name amdgpu-arch offload-arch)
  hipshot_link(llvm/bin/${Name} ../../bin/hipshot-config)
endforeach()
# Clang looks everywhere for the name with its version before it tries the other.
foreach(Name llvm-spirv llvm-spirv-${LLVM_VERSION_MAJOR})
  hipshot_link(lib/hipshot/spirv/${Name} ../../../bin/hipshot-spirv)
endforeach()
hipshot_link(lib/hipshot/openmp/libomp.so ../toolchain/lib/libomp.so)
hipshot_link(lib/hipshot/rocm/lib/libamdhip64.so ../../../libhipshot.so)
hipshot_add_linker_script(amdhip64 libhipshot.so)
# The archive holds these two as folders.
hipshot_link(lib/hipshot/toolchain ${LLVM_INSTALL_PREFIX})
if(HIPSHOT_CPU_DEVICE_ROOT)
  hipshot_link(lib/hipshot/cpu-device ${HIPSHOT_CPU_DEVICE_ROOT})
endif()

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/hipshot)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/hipshot)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME hipshot-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/Bundle.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
