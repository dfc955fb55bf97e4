// Traces and messages spell a kernel's name as its source does.
// RUN: hipshot -O2 -fgpu-rdc --offload-arch=sm_90 %s -o %t
// RUN: env LD_LIBRARY_PATH=%build/test/cuda/fake-driver HIPSHOT_BATCH=0 HIPSHOT_TRACE=%t.json %t 2> %t.errors > /dev/null
// RUN: FileCheck %s < %t.json
// RUN: FileCheck %s --check-prefix=ERROR < %t.errors
#include <hip/hip_runtime.h>

struct Größe {
  int Wert;
};

namespace outer {
template <class T> __global__ void 核(T *) {}
} // namespace outer

// Its escaped symbol is also a valid mangled name, of other parameters.
__global__ void écrire(int *, Größe) {}
extern "C" __global__ void été() {}
static __global__ void verborgen_ä(int) {}
__global__ void price$(int) {}
// These only look escaped.
__global__ void tile_D1_B2(const float *, float *, int) {}
extern "C" __global__ void hours_24_AB_2E() {}

int main() {
  outer::核<Größe><<<1, 1>>>(nullptr);
  // CHECK: "name":"void outer::核<Größe>(Größe*)"
  écrire<<<1, 1>>>(nullptr, {});
  // CHECK: "name":"écrire(int*, Größe)"
  été<<<1, 1>>>();
  // CHECK: "name":"été"
  verborgen_ä<<<1, 1>>>(0);
  // CHECK: "name":"verborgen_ä(int)"
  price$<<<1, 1>>>(0);
  // CHECK: "name":"price$(int)"
  tile_D1_B2<<<1, 1>>>(nullptr, nullptr, 0);
  // CHECK: "name":"tile_D1_B2(float const*, float*, int)"
  hours_24_AB_2E<<<1, 1>>>();
  // CHECK: "name":"hours_24_AB_2E"
  écrire<<<0, 1>>>(nullptr, {});
  // ERROR: hipshot: écrire(int*, Größe) was not launched
}
