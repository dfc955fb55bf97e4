find_program(HIPSHOT_LIT lit REQUIRED HINTS ${LLVM_TOOLS_BINARY_DIR})
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_test(NAME lit COMMAND ${HIPSHOT_LIT} --succinct --verbose --show-unsupported
                          ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES RUN_SERIAL ON TIMEOUT 1200)
