#pragma once

#include <hip/hip_runtime.h>

/// Returns what one thread of the kernel stores, or -1.
inline int evaluate(void (*kernel)(int *)) {
  int *cell = nullptr, value = -1;
  if (hipMalloc(&cell, sizeof value) != hipSuccess)
    return -1;
  kernel<<<1, 1>>>(cell);
  if (hipGetLastError() != hipSuccess ||
      hipMemcpy(&value, cell, sizeof value, hipMemcpyDeviceToHost) !=
          hipSuccess)
    value = -1;
  return hipFree(cell) == hipSuccess ? value : -1;
}
