file(GLOB Sources CONFIGURE_DEPENDS ArgumentKinds.cpp Checks.cpp Installation.cpp
     Options.cpp compile/*.cpp link/*.cpp support/*.cpp targets/*.cpp)
add_library(hipshot-driver STATIC ${Sources})
hipshot_unify_folders(hipshot-driver)
set_target_properties(hipshot-driver PROPERTIES
                      ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(hipshot-driver PUBLIC .
                           ../runtime-stubs/include)
target_include_directories(hipshot-driver PRIVATE ../runtime-stubs)
target_include_directories(hipshot-driver SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_compile_options(hipshot-driver PUBLIC -O1 -fno-exceptions -fno-rtti)
target_compile_definitions(hipshot-driver PUBLIC
                           HIPSHOT_VERSION="${PROJECT_VERSION}")
# Static, since loading the shared libraries would add 50 ms to every compile.
# Clang's are named by file because their targets depend on the shared LLVM.
target_link_libraries(hipshot-driver PUBLIC
                      $<TARGET_FILE:clangOptions> $<TARGET_FILE:clangBasic>
                      LLVMObject LLVMOption)
target_link_options(hipshot-driver INTERFACE LINKER:--gc-sections,--as-needed)

add_executable(hipshot Main.cpp)
target_link_libraries(hipshot PRIVATE hipshot-driver)
file(GLOB Sources CONFIGURE_DEPENDS config/*.cpp)
add_executable(hipshot-config ${Sources})
hipshot_unify_folders(hipshot-config)
target_link_libraries(hipshot-config PRIVATE hipshot-driver)
add_executable(hipshot-ptx ptx/Main.cpp)
target_link_libraries(hipshot-ptx PRIVATE hipshot-driver)

set_target_properties(hipshot hipshot-config hipshot-ptx PROPERTIES
                      INSTALL_RPATH $ORIGIN/../lib/hipshot/toolchain/lib)
install(TARGETS hipshot hipshot-config hipshot-ptx DESTINATION bin)

add_subdirectory(package)
