// One translation unit, so that the library is one module.
#include "../check/library/Barriers.hip"
#include "../check/library/Pointers.hip"
#include "../services/Services.hip"
#include "../synchronization/Synchronization.hip"
