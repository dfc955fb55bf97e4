# What the toolchain file and the packages share.
get_filename_component(HIPSHOT_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

# Sets Result to what one of Hipshot's programs says, or stops with its error.
function(hipshot_query Result Program)
  execute_process(COMMAND "${HIPSHOT_PREFIX}/bin/${Program}" ${ARGN}
                  RESULT_VARIABLE Status OUTPUT_VARIABLE Answer
                  ERROR_VARIABLE Error OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT Status EQUAL 0)
    message(FATAL_ERROR "${Program} ${ARGN} failed: ${Error}")
  endif()
  set(${Result} "${Answer}" PARENT_SCOPE)
endfunction()

function(hipshot_is_driver Compiler Result)
  find_program(Path NAMES "${Compiler}" PATHS "${HIPSHOT_PREFIX}/bin" NO_CACHE)
  get_filename_component(Path "${Path}" REALPATH)
  string(REGEX MATCH "/hipshot$" IsDriver "${Path}")
  set(${Result} "${IsDriver}" PARENT_SCOPE)
endfunction()

# Sets Result to why Compiler cannot compile HIP for Hipshot, or to nothing.
function(hipshot_explain_compiler Compiler Result)
  set(${Result} "" PARENT_SCOPE)
  hipshot_is_driver("${Compiler}" IsDriver)
  if(NOT IsDriver)
    execute_process(COMMAND "${Compiler}" --version
                    OUTPUT_VARIABLE Banner ERROR_QUIET)
    string(REGEX MATCH "^[^\n]*" Banner "${Banner}")
    set(${Result} "must be Hipshot's driver, which runs Clang @LLVM_VERSION_MAJOR@, \
but ${Compiler} is ${Banner}" PARENT_SCOPE)
  endif()
endfunction()

# The targets that the user named in CMake's or ROCm's way, else the default.
function(hipshot_choose_targets Result)
  foreach(Variable CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS)
    if(${Variable})
      set(${Result} "${${Variable}}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  if("$ENV{HIPSHOT_OFFLOAD_ARCH}" STREQUAL "")
    hipshot_query(Targets hipshot-config --default-targets)
  else()
    # Projects read these names, and expect AMD's.
    hipshot_query(Targets rocm_agent_enumerator)
  endif()
  separate_arguments(Targets UNIX_COMMAND "${Targets}")
  set(${Result} "${Targets}" PARENT_SCOPE)
endfunction()

# Defines the imported target Name for a library and the headers.
function(hipshot_import_library Name Library)
  add_library(${Name} SHARED IMPORTED)
  set_target_properties(${Name} PROPERTIES
    IMPORTED_LOCATION "${HIPSHOT_PREFIX}/lib/lib${Library}.so"
    INTERFACE_INCLUDE_DIRECTORIES "${HIPSHOT_PREFIX}/include"
    INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1)
endfunction()

function(hipshot_import_runtime Name)
  hipshot_import_library(${Name} hipshot)
endfunction()

# Fails, by name, on a Clang that is missing or of another version.
hipshot_query(HIPSHOT_CLANG_PATH hipshot-config --clang)
