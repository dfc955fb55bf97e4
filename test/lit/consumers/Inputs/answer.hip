#include "evaluate.h"

__global__ void store(int *out) { *out = 42; }

extern "C" int answer() { return evaluate(store); }
