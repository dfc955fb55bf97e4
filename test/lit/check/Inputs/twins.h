// Each kernel of these tests has a bug if its argument Bug is 1, and none if it
// is 0. A test runs both ways.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

inline int bugFrom(int Count, char **Words) {
  return Count > 1 ? std::atoi(Words[1]) : 0;
}

/// Waits, and prints the result after any reports.
inline void finish(const char *Name) {
  std::fprintf(stderr, "%s: %s\n", Name,
               hipGetErrorName(hipDeviceSynchronize()));
}

inline void require(hipError_t Result) {
  if (Result != hipSuccess)
    std::abort();
}

/// Device memory that has been set to zeros.
template <class T> T *zeros(size_t Count) {
  T *Result = nullptr;
  require(hipMalloc(&Result, Count * sizeof(T)));
  require(hipMemset(Result, 0, Count * sizeof(T)));
  return Result;
}

template <class T> T valueAt(const T *Address) {
  T Value;
  require(hipMemcpy(&Value, Address, sizeof Value, hipMemcpyDeviceToHost));
  return Value;
}
