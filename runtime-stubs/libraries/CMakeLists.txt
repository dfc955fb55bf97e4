# The linker searches this folder last, so ROCm's own libraries win.
set(Folder lib/hipshot/libraries)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${Folder})

function(hipshot_link_library Name Destination)
  file(CREATE_LINK ${Destination} ${PROJECT_BINARY_DIR}/${Folder}/${Name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/${Folder}/${Name} DESTINATION ${Folder})
endfunction()

file(GLOB Sources CONFIGURE_DEPENDS common/*.cpp)
add_library(hipshot-library-common OBJECT ${Sources})
hipshot_unify_folders(hipshot-library-common)
target_include_directories(hipshot-library-common PUBLIC .. ../include)
target_include_directories(hipshot-library-common SYSTEM PUBLIC
                           ${PROJECT_BINARY_DIR}/include)
target_compile_definitions(hipshot-library-common PUBLIC __HIP_PLATFORM_AMD__=1)
target_compile_options(hipshot-library-common PUBLIC -fvisibility=hidden)

# libhipshot-blas.so serves -lhipblas. It has a name of its own, since on AMD it
# opens ROCm's library.
function(hipshot_add_library Name)
  string(REPLACE hip "" Short ${Name})
  set(Target hipshot-${Short})
  file(GLOB Sources CONFIGURE_DEPENDS ${Name}/*.cpp)
  add_library(${Target} SHARED ${Sources})
  hipshot_unify_folders(${Target})
  target_link_libraries(${Target} PRIVATE hipshot-library-common hipshot-shared
                        ${CMAKE_DL_LIBS})
  # Queued work outlives a dlclose of the library that loaded this one.
  target_link_options(${Target} PRIVATE LINKER:-z,nodelete LINKER:--no-undefined
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${Target} PROPERTIES SOVERSION 0 INSTALL_RPATH $ORIGIN)
  install(TARGETS ${Target} DESTINATION lib)
  hipshot_link_library(lib${Name}.so ../../lib${Target}.so)
  hipshot_add_linker_script(${Name} lib${Target}.so)
endfunction()

# Each library is built where AMD's header for it could be had.
set(Root "${HIPSHOT_ROCM_LIBRARIES_ROOT}")
foreach(Name hipblas hipfft hiprand hipsparse rccl)
  # A glob, so that the build notices when the headers arrive.
  file(GLOB Found CONFIGURE_DEPENDS "${Root}/include/${Name}/${Name}.h")
  if(NOT Root OR NOT Found)
    continue()
  elseif(Name STREQUAL hiprand)
    add_subdirectory(hiprand)
  else()
    hipshot_add_library(${Name})
  endif()
endforeach()

if(TARGET hipshot-blas)
  # Its 1,800 entry points only pass their arguments on.
  target_compile_options(hipshot-blas PRIVATE -O1)
endif()
if(TARGET hipshot-fft)
  target_compile_options(hipshot-fft PRIVATE "-idirafter${Root}/include")
  install(FILES "${Root}/share/doc/libkissfft-dev/copyright" OPTIONAL
          DESTINATION share/doc/hipshot/licences/kissfft)
endif()
