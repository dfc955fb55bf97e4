# CPack runs this on the staged prefix. It replaces the links to the toolchain
# and to PoCL with copies of the parts that Hipshot uses.
cmake_minimum_required(VERSION 3.25...4.4)

# Copies the licences of the conda packages that own any of the files.
function(copy_licences From To)
  file(GLOB Records "${From}/conda-meta/*.json")
  foreach(Record IN LISTS Records)
    file(READ "${Record}" Text)
    foreach(File IN LISTS ARGN)
      string(FIND "${Text}" "\"${File}" At)
      if(At GREATER -1)
        cmake_path(GET Record STEM LAST_ONLY Package)
        string(JSON Licence GET "${Text}" license)
        file(APPEND "${To}/licences/README" "${Package}: ${Licence}\n")
        string(JSON Unpacked ERROR_VARIABLE Unknown GET "${Text}" link source)
        if(EXISTS "${Unpacked}/info/licenses")
          file(COPY "${Unpacked}/info/licenses/" DESTINATION "${To}/licences/${Package}")
        endif()
        break()
      endif()
    endforeach()
  endforeach()
endfunction()

# bundle(NAME BINARIES pattern... DATA path...), with paths relative to the link.
function(bundle Name)
  cmake_parse_arguments(PARSE_ARGV 1 Arg "" "" "BINARIES;DATA")
  set(To "${CPACK_TEMPORARY_INSTALL_DIRECTORY}/lib/hipshot/${Name}")
  file(REAL_PATH "${To}" From)
  file(REMOVE "${To}")

  set(Binaries)
  foreach(Pattern IN LISTS Arg_BINARIES)
    file(GLOB Found "${From}/${Pattern}")
    if(NOT Found)
      message(FATAL_ERROR "The archive needs ${From}/${Pattern}")
    endif()
    list(APPEND Binaries ${Found})
  endforeach()
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${Binaries}
       RESOLVED_DEPENDENCIES_VAR Libraries
       CONFLICTING_DEPENDENCIES_PREFIX Conflicts
       PRE_EXCLUDE_REGEXES "^libpocl" POST_EXCLUDE_REGEXES "^(/usr)?/lib")
  # One library, reached by paths that are spelt differently.
  foreach(Library IN LISTS Conflicts_FILENAMES)
    list(APPEND Libraries "${From}/lib/${Library}")
  endforeach()

  list(TRANSFORM Arg_DATA PREPEND "${From}/")
  set(Copied)
  foreach(File IN LISTS Binaries Libraries Arg_DATA)
    file(RELATIVE_PATH Relative "${From}" "${File}")
    cmake_path(GET Relative PARENT_PATH Directory)
    file(COPY "${From}/${Relative}" DESTINATION "${To}/${Directory}"
         FOLLOW_SYMLINK_CHAIN)
    list(APPEND Copied "${Relative}")
  endforeach()
  copy_licences("${From}" "${To}" ${Copied})
endfunction()

bundle(toolchain
  BINARIES bin/clang bin/clang++ bin/clang-offload-bundler bin/ld.lld bin/lld
           bin/llvm-ar bin/llvm-link bin/llvm-ranlib bin/opt
           bin/spirv-dis lib/libomp.so lib/libSPIRV-Tools-shared.so
  DATA lib/amdgcn/bitcode lib/clang)
bundle(cpu-device
  BINARIES bin/llvm-spirv-19 bin/x86_64-conda-linux-gnu-ld lib/libpocl.so*
           lib/pocl/*.so lib/libopenblas.so.0
  DATA share/pocl)
