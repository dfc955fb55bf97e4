# Lets any linker that is given -LPREFIX/lib -lName link the files that follow,
# which are relative to that folder. The script has an archive's name, so it
# neither replaces ROCm's shared library in the same prefix nor meets a dlopen.
function(hipshot_add_linker_script Name)
  set(Script ${PROJECT_BINARY_DIR}/lib/lib${Name}.a)
  list(JOIN ARGN " " Files)
  file(CONFIGURE OUTPUT ${Script} CONTENT "INPUT(${Files})\n")
  install(FILES ${Script} DESTINATION lib)
endfunction()
