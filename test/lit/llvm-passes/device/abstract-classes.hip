// The vtables of abstract classes survive at -O0, and link on every target.
// RUN: hipshot -O0 --offload-arch=spirv64,gfx950,sm_90 %s -o %t
// RUN: %t | FileCheck %s
// RUN: hipshot -O0 -fgpu-rdc --offload-arch=spirv64,gfx950,sm_90 %s -o %t
// RUN: %t | FileCheck %s
// CHECK: 4 sides
#include <hip/hip_runtime.h>

struct Shape {
  __device__ virtual int sides() const = 0;
  __device__ virtual void stretch() = delete;
};

struct Square : Shape {
  __device__ int sides() const override { return 4; }
};

__global__ void count() {
  Square Tile;
  const Shape &Any = Tile;
  printf("%d sides\n", Any.sides());
}

int main() {
  count<<<1, 1>>>();
  return hipDeviceSynchronize();
}
