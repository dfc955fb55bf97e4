// AMD's cooperative launch takes a pointer to each argument that the code object
// lists, and that includes the padding which Hipshot adds.
// RUN: hipshot -O2 --offload-arch=gfx950 %s -o %t
// RUN: %with_double %t 2>&1 | FileCheck %s
#include <hip/hip_cooperative_groups.h>

struct alignas(512) Aligned {
  char Value;
};

extern "C" __global__ void other(double, double) {}

extern "C" __global__ void meet(char, short, int) {
  cooperative_groups::this_grid().sync();
}

extern "C" __global__ void
meetWithANameOfMoreThanThirtyOneLetters(char, Aligned, int) {}

int main() {
  char First = 1;
  short Second = 2;
  Aligned Far{4};
  int Third = 3;
  void *Arguments[] = {&First, &Second, &Third};
  hipLaunchCooperativeKernel(meet, 5, 64, Arguments, 0, nullptr);
  // CHECK: launch meet cooperatively, grid 5 on stream 0 [1 2 3]
  Arguments[1] = &Far;
  hipLaunchCooperativeKernel(meetWithANameOfMoreThanThirtyOneLetters, 1, 64,
                             Arguments, 0, nullptr);
  // CHECK: cooperatively, grid 1 on stream 0 [1 {{4 3|0 4}}]
}
