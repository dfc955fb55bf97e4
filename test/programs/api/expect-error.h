// Checks for calls that must fail.
#pragma once

#include "../cases/check.h"

/// The call gives Code, which is also the last error until that is taken.
#define EXPECT_ERROR(Code, ...)                                                \
  expectError((Code), (__VA_ARGS__), #__VA_ARGS__, __LINE__)

inline void expectError(hipError_t Want, hipError_t Got, const char *Call,
                        int Line) {
  hipError_t Last = hipGetLastError();
  if (Got == Want && Last == Want)
    return;
  std::printf("FAIL line %d: %s gave %s and left %s, want %s\n", Line, Call,
              hipGetErrorName(Got), hipGetErrorName(Last),
              hipGetErrorName(Want));
  ++failures;
}

/// A handle that the runtime never gave out.
template <class Handle> Handle strayHandle() {
  static long Bytes[64];
  return reinterpret_cast<Handle>(Bytes);
}
