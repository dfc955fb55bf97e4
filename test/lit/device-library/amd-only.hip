// What only AMD's GPUs have may stand in code that nothing calls. Elsewhere it is
// an error at its line, once a kernel reaches it.
// DEFINE: %{compile} = hipshot -c -o %t %s
// RUN: %{compile} -O0 --offload-arch=spirv64,sm_90
// RUN: %{compile} --offload-arch=gfx950 -DREACHED --offload-device-only
// RUN: not %{compile} --offload-arch=sm_90 -DREACHED 2>&1 | FileCheck %s
// RUN: not %{compile} --offload-arch=spirv64 -DREACHED -O0 2>&1 | FileCheck %s
// RUN: not %{compile} --offload-arch=spirv64 -DLOADED 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOADED
#include <hip/hip_runtime.h>

typedef float Float4 __attribute__((ext_vector_type(4)));

__device__ void multiply(Float4 *Total, float x) {
  // CHECK-DAG: :[[#@LINE+1]]:{{.*}}error: {{.*}}only AMD's GPUs have this builtin
  *Total = __builtin_amdgcn_mfma_f32_16x16x4f32(x, x, *Total, 0, 0, 0);
}

template <class Word> __device__ void add(Word *Out) {
  // CHECK-DAG: :[[#@LINE+1]]:{{.*}}error: {{.*}}assembly
  asm volatile("v_add_u32 %0, %1, %2"
               : "=v"(*Out)
               : "v"(Out[1]), "I"(3)
               : "vcc");
  // CHECK-DAG: :[[#@LINE+1]]:{{.*}}error: {{.*}}assembly
  asm volatile("s_waitcnt lgkmcnt(0)" ::: "memory");
}
template __device__ void add(unsigned *);

__global__ void kernel(Float4 *Total, unsigned *Out, void **Pointers) {
  float x = *Out;
  // With no text, it only holds back the compiler.
  asm volatile("" : "+v"(x));
  *Out = x;
#if defined(REACHED)
  multiply(Total, x);
  add(Out);
#elif defined(LOADED)
  // LOADED: :[[#@LINE+1]]:{{.*}}error: on SPIR-V, is_shared and is_private need
  *Out = __builtin_amdgcn_is_shared(*Pointers);
#endif
}
