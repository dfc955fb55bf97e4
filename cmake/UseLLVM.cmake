# Finds LLVM and Clang 22, and defines hipshot-llvm for the code that uses them.
find_package(LLVM 22.1 REQUIRED CONFIG)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_DIR}/../clang)

add_library(hipshot-llvm INTERFACE)
target_include_directories(hipshot-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(hipshot-llvm INTERFACE LLVM)
# The C++ library beside LLVM may be newer than the system's.
target_link_directories(hipshot-llvm INTERFACE ${LLVM_LIBRARY_DIR})
# This code spends its time inside LLVM, and builds much faster at -O1.
target_compile_options(hipshot-llvm INTERFACE -O1 -fno-exceptions
                       $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
