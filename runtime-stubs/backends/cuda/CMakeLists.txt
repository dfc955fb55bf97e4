# The transfer kernel, as cubins, since the driver takes long to compile PTX.
# They are made here so that every tool which reads the sources finds them.
find_program(HIPSHOT_PTXAS ptxas HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Transfer.ptx)

set(Rows "")
foreach(Processor sm_90 sm_100 sm_120)
  set(Cubin ${CMAKE_CURRENT_BINARY_DIR}/Transfer.${Processor}.cubin)
  execute_process(COMMAND ${HIPSHOT_PTXAS} -arch=${Processor} Transfer.ptx -o ${Cubin}
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                  COMMAND_ERROR_IS_FATAL ANY)
  file(READ ${Cubin} Bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" Bytes ${Bytes})
  string(APPEND Rows "TRANSFER_IMAGE(${Processor}, \"${Bytes}\")\n")
endforeach()
file(CONFIGURE OUTPUT include/TransferImages.def CONTENT "${Rows}")
target_include_directories(hipshot-internal INTERFACE
                           ${CMAKE_CURRENT_BINARY_DIR}/include)
