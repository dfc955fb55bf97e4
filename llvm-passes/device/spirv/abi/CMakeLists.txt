# Compiles the support library, whose bitcode SupportLibrary.cpp embeds.
file(GLOB Sources CONFIGURE_DEPENDS */*.hip check/library/*.hip support/Support.h
     synchronization/Meeting.h)
set(Bitcode ${CMAKE_CURRENT_BINARY_DIR}/support.bc)
add_custom_command(OUTPUT ${Bitcode} VERBATIM
  DEPENDS ${Sources} ${PROJECT_SOURCE_DIR}/runtime-stubs/abi/SpirvServices.h
          ${PROJECT_SOURCE_DIR}/runtime-stubs/abi/SpirvChecks.h
  COMMAND clang --no-default-config -x hip --offload=spirv64 --offload-device-only
          -nogpuinc -nogpulib -ffreestanding -std=c++20 -O1 -Wall -Wextra -Werror
          -emit-llvm -c -I ${PROJECT_SOURCE_DIR}/runtime-stubs
          ${CMAKE_CURRENT_SOURCE_DIR}/support/Library.hip -o ${Bitcode})
# An array in the source, unlike .incbin, is an input that ccache can see.
add_custom_command(OUTPUT support.inc DEPENDS ${Bitcode} support/Embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DInput=${Bitcode} -DOutput=support.inc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/support/Embed.cmake)
add_custom_target(hipshot-spirv-support DEPENDS support.inc)
add_dependencies(hipshot-passes hipshot-spirv-support)
target_include_directories(hipshot-passes PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
