// One translation unit, so that the library is one module.
#include "../services/Services.hip"
#include "../synchronization/Synchronization.hip"
