# Puts ROCm's header libraries beside Hipshot's headers, with their licences, and
# gives each a CMake package under AMD's name.
include(CMakePackageConfigHelpers)

# A header gives its version as one number, or as three.
function(read_version Header Result)
  file(STRINGS "${Header}" Parts REGEX
       "^#define (hip[a-z]+Version(Major|Minor|Patch)|NCCL_(MAJOR|MINOR|PATCH)) ")
  file(STRINGS "${Header}" Number REGEX "^#define [A-Z]+_VERSION [0-9]+")
  if(Parts)
    list(FILTER Parts EXCLUDE REGEX "//")
    list(TRANSFORM Parts REPLACE ".* " "")
    list(JOIN Parts . Version)
  else()
    string(REGEX REPLACE ".*_VERSION " "" Number "${Number}")
    math(EXPR Number "${Number}")
    math(EXPR Major "${Number} / 100000")
    math(EXPR Minor "${Number} / 100 % 1000")
    math(EXPR Patch "${Number} % 100")
    set(Version ${Major}.${Minor}.${Patch})
  endif()
  set(${Result} ${Version} PARENT_SCOPE)
endfunction()

function(carry_headers Package Folder)
  set(Root "${HIPSHOT_ROCM_LIBRARIES_ROOT}")
  file(CREATE_LINK "${Root}/include/${Folder}" ${PROJECT_BINARY_DIR}/include/${Folder}
       SYMBOLIC)
  install(DIRECTORY "${Root}/include/${Folder}/" DESTINATION include/${Folder})
  # Debian's layout, and ROCm's.
  file(GLOB Licences "${Root}/share/doc/lib${Package}-dev/copyright"
       "${Root}/share/doc/${Package}/LICENSE*" "${Root}/share/doc/${Package}/NOTICES*")
  install(FILES ${Licences} DESTINATION share/doc/hipshot/licences/${Package})
endfunction()

# Needs is the package that this one builds on. Any further arguments name
# packages whose headers its own include.
function(rocm_library Target Folder VersionHeader Needs)
  string(REGEX REPLACE ".*::" "" Package ${Target})
  string(TOUPPER ${Package} Upper)
  set(Root "${HIPSHOT_ROCM_LIBRARIES_ROOT}")
  set(Staged ${PROJECT_BINARY_DIR}/lib/cmake/${Package})
  file(REMOVE ${Staged}/${Package}-config-version.cmake)
  configure_file(${Package}-targets.cmake ${Staged}/${Package}-targets.cmake COPYONLY)
  configure_file(config.cmake.in ${Staged}/${Package}-config.cmake @ONLY)
  if(NOT Root)
    return()
  endif()
  # A glob, so that the build notices when the library arrives.
  file(GLOB Found CONFIGURE_DEPENDS "${Root}/include/${Folder}/${VersionHeader}")
  if(NOT Found)
    return()
  endif()

  read_version("${Found}" Version)
  write_basic_package_version_file(${Staged}/${Package}-config-version.cmake
    VERSION ${Version} COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
  carry_headers(${Package} ${Folder})
  foreach(Included IN LISTS ARGN)
    carry_headers(${Included} ${Included})
  endforeach()
endfunction()

rocm_library(roc::rocprim rocprim rocprim_version.hpp hip)
rocm_library(hip::hipcub hipcub hipcub_version.hpp rocprim)
rocm_library(roc::rocthrust thrust rocthrust_version.hpp rocprim)
rocm_library(roc::rocrand rocrand rocrand_version.h hip)
rocm_library(hip::hiprand hiprand hiprand_version.h rocrand)
rocm_library(roc::hipblas hipblas hipblas-version.h hip hipblas-common)
rocm_library(hip::hipfft hipfft hipfft-version.h hip)
rocm_library(roc::hipsparse hipsparse hipsparse-version.h hip)
rocm_library(roc::rccl rccl rccl.h hip)
