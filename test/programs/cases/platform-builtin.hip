// A portable program that keeps AMD's builtins under __HIP_PLATFORM_AMD__, with
// a plain fallback for other platforms, builds for every target.
#include "check.h"

__device__ int dotOfBytes(int a, int b, int total) {
#if defined(__HIP_PLATFORM_AMD__) && defined(__HIP_DEVICE_COMPILE__)
  return __builtin_amdgcn_sdot4(a, b, total, false);
#else
  for (int shift = 0; shift < 32; shift += 8)
    total += static_cast<signed char>(a >> shift) *
             static_cast<signed char>(b >> shift);
  return total;
#endif
}

__global__ void dot(Word *out, int a, int b) {
  echo(out, dotOfBytes(a, b, 100));
}

int main() {
  // 4*8 + 3*7 + (-1)*6 + 1*5
  expectEcho(
      "dot", [](Word *out) { dot<<<1, 1>>>(out, 0x01FF0304, 0x05060708); },
      152);
  return finish();
}
