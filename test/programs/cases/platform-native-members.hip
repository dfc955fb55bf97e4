// AMD's half types expose their value as _Float16: __half2 and the raw structs
// have a member `data`, and a pair is made from a _Float16_2.
#include "check.h"

#include <hip/hip_fp16.h>

__global__ void halve(Word *out, float first, float second) {
  __half2 pair = __floats2half2_rn(first, second);
  __half2_raw raw = pair;
  __half2 halved =
      _Float16_2{_Float16(raw.data.x / 2), _Float16(raw.data.y / 2)};
  echo(out, float(pair.data.y), __low2float(halved), __high2float(halved),
       __low2float(h2rcp(pair)));
}

int main() {
  expectEcho(
      "members", [](Word *out) { halve<<<1, 1>>>(out, 8, 3); }, 3.0f, 4.0f,
      1.5f, 0.125f);
  return finish();
}
