// A program without checks compiles a kernel with them, after it has allocated.
// RUN: %compile --offload-arch=spirv64 %s -lhiprtc -o %t
// RUN: not %run %t 2>&1 | %reports
#include "twins.h"

#include <hip/hiprtc.h>

#include <string>

// CHECK: right: hipSuccess
// CHECK: hipshot: scale.hip:3:{{.*}} error: out of bounds: read of 4 bytes
// CHECK-NEXT: in kernel scale, block (0,0,0), thread (64,0,0)
// CHECK: 0 bytes past the end of an allocation of 256 bytes
// CHECK: wrong: hipErrorIllegalAddress
// CHECK: hipshot: the checks found 1 error
constexpr const char *Source = R"(
extern "C" __global__ void scale(int *Cells) {
  Cells[threadIdx.x] *= 2;
})";

int main() {
  int *Cells = zeros<int>(64);
  hiprtcProgram Program;
  const char *Options[] = {"-fhipshot-check"};
  size_t Size = 0;
  if (hiprtcCreateProgram(&Program, Source, "scale.hip", 0, nullptr, nullptr) ||
      hiprtcCompileProgram(Program, 1, Options) ||
      hiprtcGetCodeSize(Program, &Size))
    return 0;
  std::string Code(Size, 0);
  hiprtcGetCode(Program, Code.data());

  hipModule_t Module;
  hipFunction_t Scale;
  require(hipModuleLoadData(&Module, Code.data()));
  require(hipModuleGetFunction(&Scale, Module, "scale"));
  void *Arguments[] = {&Cells};
  for (unsigned Threads : {64, 65}) {
    require(hipModuleLaunchKernel(Scale, 1, 1, 1, Threads, 1, 1, 0, nullptr,
                                  Arguments, nullptr));
    finish(Threads == 64 ? "right" : "wrong");
  }
  require(hipModuleUnload(Module));
}
