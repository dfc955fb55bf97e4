add_subdirectory(abi)

# A folder of links, since ROCm's libraries join these headers.
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(Folder hip hipshot)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include/${Folder}
       ${PROJECT_BINARY_DIR}/include/${Folder} SYMBOLIC)
endforeach()
find_package(Threads REQUIRED)

# What any code that includes the runtime's internal headers needs.
add_library(hipshot-internal INTERFACE)
target_include_directories(hipshot-internal INTERFACE . include)
target_link_libraries(hipshot-internal INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

# Each object holds bitcode for the shared library's link-time optimisation and
# native code for the archive, so every source is compiled once.
file(GLOB_RECURSE Sources CONFIGURE_DEPENDS *.cpp)
list(FILTER Sources EXCLUDE REGEX "/runtime-stubs/(info|libraries)/")
add_library(hipshot-objects OBJECT ${Sources})
hipshot_unify_folders(hipshot-objects)
# Tests link other guards in place of the first two, and the others read the
# public headers under macros of their own.
set_source_files_properties(code/TableGuard.cpp code/LaunchGuard.cpp
                            api/PerThreadStream.cpp api/ProcAddress.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(hipshot-objects PUBLIC hipshot-internal)
target_compile_options(hipshot-objects PRIVATE -flto -ffat-lto-objects)
set_target_properties(hipshot-objects PROPERTIES
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# A backend's own file sets what only its sources need.
file(GLOB BackendLists CONFIGURE_DEPENDS backends/*/CMakeLists.txt)
foreach(List IN LISTS BackendLists)
  cmake_path(GET List PARENT_PATH Directory)
  add_subdirectory(${Directory})
endforeach()

add_library(hipshot-shared SHARED $<TARGET_OBJECTS:hipshot-objects>)
target_link_libraries(hipshot-shared PRIVATE hipshot-internal)
option(HIPSHOT_LTO "Optimise the shared runtime at link time" ON)
if(HIPSHOT_LTO)
  target_link_options(hipshot-shared PRIVATE -flto -ffat-lto-objects)
endif()
# Its threads and exit handler outlive a dlclose of the library that loaded it.
target_link_options(hipshot-shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  LINKER:-z,nodelete LINKER:--no-undefined LINKER:-Bsymbolic-functions)
set_target_properties(hipshot-shared PROPERTIES OUTPUT_NAME hipshot SOVERSION 0
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# Unit tests link this too, and so reach the internal classes.
add_library(hipshot-static STATIC $<TARGET_OBJECTS:hipshot-objects>)
target_link_libraries(hipshot-static PUBLIC hipshot-internal)
set_target_properties(hipshot-static PROPERTIES OUTPUT_NAME hipshot)
# Left in, the bitcode would be offered to linkers that cannot read it.
add_custom_command(TARGET hipshot-static POST_BUILD VERBATIM COMMAND
  ${CMAKE_OBJCOPY} --remove-section=.llvm.lto $<TARGET_FILE:hipshot-static>)

add_subdirectory(info)
add_subdirectory(libraries)

install(TARGETS hipshot-shared hipshot-static DESTINATION lib)
install(DIRECTORY include/ DESTINATION include)
