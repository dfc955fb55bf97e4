// Counted loops are unrolled further in part. Only a profile justifies that much code.
// DEFINE: %{cc} = hipshot --offload-arch=sm_90 %s -Rpass=hipshot-specialize -Rpass-missed=hipshot-specialize
// RUN: rm -f %t.profile && %{cc} -o %t 2>&1 | FileCheck %s --check-prefix=SITE
// RUN: env LD_LIBRARY_PATH=%build/test/cuda/fake-driver HIPSHOT_BACKEND=cuda HIPSHOT_PROFILE=%t.profile %t
// RUN: %{cc} --offload-device-only -S -emit-llvm -o %t.ll -fhipshot-profile-use=%t.profile 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PROFILE
#include <hip/hip_runtime.h>

template <int Loops>
__device__ __forceinline__ float sum(const float *In, int Turns, int Stride) {
  float Sum = 0;
  for (int Turn = 0; Turn < Turns; ++Turn)
    Sum += In[Turn * Stride + Loops + threadIdx.x];
  if constexpr (Loops > 1)
    return Sum * sum<Loops - 1>(In, Turns, Stride);
  return Sum;
}

// SITE: 'sums' is not specialised: its loops would be unrolled into too much code
// PROFILE: 'sums' is specialised for {{.*}} Turns = 256
__global__ void sums(float *Data, int Turns, int Stride) {
  *Data = sum<30>(Data, Turns, Stride);
}

int main() {
  sums<<<1, 32>>>(nullptr, 256, 33);
  return hipDeviceSynchronize();
}
