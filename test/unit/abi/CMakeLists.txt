file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
hipshot_unit_test(abi-tests SOURCES ${Sources} LIBRARIES hipshot-recorded-asan)
