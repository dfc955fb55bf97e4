file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
list(FILTER Sources EXCLUDE REGEX "/Pipeline\\.cpp$")
add_library(hipshot-frontend STATIC ${Sources})
hipshot_unify_folders(hipshot-frontend)
target_include_directories(hipshot-frontend SYSTEM PRIVATE ${CLANG_INCLUDE_DIRS})
target_link_libraries(hipshot-frontend PRIVATE hipshot-passes)

# One library serves Clang and `opt`. It cannot link libclang-cpp, whose options
# clash with opt's, so it takes Clang's symbols weakly from whatever loads it.
find_program(HIPSHOT_OBJCOPY llvm-objcopy REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR})
add_custom_command(TARGET hipshot-frontend POST_BUILD VERBATIM
  COMMAND ${HIPSHOT_OBJCOPY} --wildcard --weaken-symbol=*5clang*
          $<TARGET_FILE:hipshot-frontend>)

add_library(hipshot-plugin MODULE Pipeline.cpp)
target_link_libraries(hipshot-plugin PRIVATE
  $<LINK_LIBRARY:WHOLE_ARCHIVE,hipshot-frontend> hipshot-passes)
install(TARGETS hipshot-plugin LIBRARY DESTINATION lib)
