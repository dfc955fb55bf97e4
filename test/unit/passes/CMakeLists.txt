file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
hipshot_unit_test(pass-tests SOURCES ${Sources} LIBRARIES hipshot-passes)
hipshot_unify_folders(pass-tests)
