// One translation unit, so that the library is one module.
#include "Services.hip"
#include "Synchronization.hip"
