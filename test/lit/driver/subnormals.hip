// Subnormal floats are kept unless the last flag on the matter says otherwise.
// DEFINE: %{compile} = hipshot -ffast-math -S --offload-device-only -o - %s
// DEFINE: %{flush} = %{compile} -fgpu-flush-denormals-to-zero
// RUN: %{compile} --offload-arch=sm_90 | FileCheck %s --check-prefix=KEPT --implicit-check-not=ftz
// RUN: %{flush} --offload-arch=sm_90 -fno-gpu-flush-denormals-to-zero | FileCheck %s --check-prefix=KEPT --implicit-check-not=ftz
// RUN: %{flush} --offload-arch=sm_90 | FileCheck %s --check-prefix=PTX
// RUN: %{flush} --offload-arch=gfx950 | FileCheck %s --check-prefix=GCN
#include <hip/hip_runtime.h>

// KEPT: lg2.approx.f32
// PTX:  lg2.approx.ftz.f32
// PTX:  mul.ftz.f32
// PTX:  ex2.approx.ftz.f32
// GCN:  .amdhsa_float_denorm_mode_32 0
__global__ void power(float *Values) { Values[0] = powf(Values[1], Values[2]); }
