#pragma once

#include <hip/hip_runtime.h>

inline void show(hipError_t Code) { puts(hipGetErrorName(Code)); }

/// Keeps the test double's lines in order with the runtime's messages.
inline void unbuffer() { setvbuf(stdout, nullptr, _IONBF, 0); }
