hipshot_unit_test(offsets-tests SOURCES OffsetsTest.cpp LIBRARIES hipshot-passes)
