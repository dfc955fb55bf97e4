file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
hipshot_unit_test(optimiser-tests SOURCES ${Sources} LIBRARIES hipshot-recorded-asan)
