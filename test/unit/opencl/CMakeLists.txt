file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
hipshot_unit_test(opencl-tests SOURCES ${Sources} LIBRARIES hipshot-static)
