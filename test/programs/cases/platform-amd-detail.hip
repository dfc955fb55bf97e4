// Where the platform is AMD's, a program may include a header of hip/amd_detail
// by name.
#include "check.h"

#if defined(__HIP_PLATFORM_AMD__)
#include <hip/amd_detail/amd_hip_vector_types.h>
#endif

__global__ void swapped(Word *out, float2 pair) {
  echo(out, float(pair.y), float(pair.x));
}

int main() {
  expectEcho(
      "pair", [](Word *out) { swapped<<<1, 1>>>(out, make_float2(1, 2)); },
      2.0f, 1.0f);
  return finish();
}
