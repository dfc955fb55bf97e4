// Every header compiles without a warning from C++11 to C++23, after macros
// that users often define. Each standard is tried on a different pass.
// DEFINE: %{check} = hipshot -fsyntax-only -Wall -Wextra -Werror %s \
// DEFINE:   -Xclang --no-system-header-prefix=hip
// RUN: %{check} -std=c++11 --offload-arch=spirv64 --offload-device-only
// RUN: %{check} -std=c++14 --offload-arch=gfx950 --offload-device-only
// RUN: %{check} -std=c++20 --offload-arch=sm_90 --offload-device-only
// RUN: %{check} -std=c++23 --offload-arch=gfx950 --offload-host-only
// RUN: g++ -x c++ -std=c++11 -fsyntax-only -Wall -Wextra -Werror \
// RUN:   -Wno-comment -I %build/include %s
// RUN: gcc -x c -std=c99 -fsyntax-only -Wall -Wextra -Werror \
// RUN:   -I %build/include -include hip/hip_complex.h /dev/null

#define N 1
#define T float
#define SIZE 2

#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_math_constants.h>
#include <hip/hip_runtime.h>

// Programs use these with no include of their own.
float useImplicitIncludes(const char *Text) {
  assert(strlen(Text) < INT_MAX);
  std::printf("%d\n", std::max(atoi(Text), std::stoi(std::string(Text))));
  std::srand(time(nullptr) + std::chrono::seconds(1).count());
  uint32_t Count = uint(1) + ushort(2);
  return __half2float(__half(sqrtf(HIP_PI_F)) * __half(Count)) +
         (float2(1, 2) * 2).y + int(__hip_fp8_e4m3(Count)) +
         float(__hip_fp8_e5m2_fnuz(0.5));
}

#if defined(__HIP__)
using namespace std;

template <class Type> __global__ void scale(Type *Data, int Count) {
  Data[threadIdx.x] = min(Count, 4) * std::sqrtf(max(Data[0], Data[1])) +
                      pow(Data[2], 2) + log2(Count) + __shfl_xor(Data[3], 1);
}

__global__ void idle() {}

void launch(float *Data) {
  hipLaunchKernelGGL(scale<float>, 1, 32, 0, 0, Data, min(1, 2));
  hipLaunchKernelGGL(idle, dim3(1), dim3(1), 0, nullptr);
}
#endif
