// The library reaches each GPU's own instructions, not loops or calls.
// DEFINE: %{compile} = hipshot -O3 -S --offload-device-only -o - %s
// RUN: %{compile} --offload-arch=sm_90 | FileCheck %s --check-prefixes=CHECK,PTX
// RUN: %{compile} --offload-arch=gfx950 | FileCheck %s --check-prefixes=CHECK,GCN
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

extern "C" {

// CHECK-LABEL: atomics{{[(:]}}
// PTX: atom.global.add.f32
// PTX: atom.global.add.f64
// PTX: atom.global.inc.u32
// PTX: atom.sys.{{.*}}add.{{[su]}}32
// PTX: membar.gl
// GCN: global_atomic_add_f32
// GCN: global_atomic_add_f64
// GCN: global_atomic_inc
__global__ void atomics(float *Single, double *Double, unsigned *Count) {
  atomicAdd(Single + threadIdx.x, 1);
  atomicAdd(Double + threadIdx.x, 1);
  atomicInc(Count + threadIdx.x, 9);
  atomicAdd_system(Count + threadIdx.x, 1);
  __threadfence();
}

// CHECK-LABEL: eightBits{{[(:]}}
// PTX: cvt.rn.f16x2.e5m2x2
// PTX: cvt.rn.satfinite.e4m3x2.f32
__global__ void eightBits(__hip_fp8x2_e4m3 *To, __hip_fp8x2_e5m2 From) {
  *To = float2(From);
}

// CHECK-LABEL: fastMath{{[(:]}}
// PTX: sin.approx
// PTX: ex2.approx
// PTX: add.rz.f32
// PTX: shfl.sync.down
// GCN: v_sin_f32
// GCN: v_exp_f32
// GCN: ds_bpermute_b32
__global__ void fastMath(float *Data) {
  float Value = __fadd_rz(__expf(__sinf(Data[threadIdx.x])), 1);
  Data[threadIdx.x] = __shfl_down(Value, 1);
}

// CHECK-LABEL: pairs{{[(:]}}
// PTX-DAG: fma.rn.f16x2
// PTX-DAG: add{{.*}}.bf16x2
// GCN: v_pk_fma_f16
__global__ void pairs(__half2 *Halves, __hip_bfloat162 *Brains) {
  Halves[threadIdx.x] = __hfma2(Halves[threadIdx.x], Halves[64], Halves[65]);
  Brains[threadIdx.x] += Brains[64];
}

// CHECK-LABEL: vectors{{[(:]}}
// PTX: ld.global.v4.b32
// PTX: st.global.{{v4.b32|v2.b64}}
// PTX: ld.global.nc.b32
// PTX: st.global.{{v4.b32|v2.b64}}
// GCN: global_load_dwordx4
// GCN: global_store_dwordx4
__global__ void vectors(float4 *Data) {
  Data[threadIdx.x] = Data[threadIdx.x + 64];
  __syncthreads();
  Data[threadIdx.x + 64] = float4(__ldg(&Data[128].y));
}
}
