// REQUIRES: rocrand
#include "../../bench/workloads/rocrand-discrete.hip"
