// What Hipshot lacks gives an error that names it, at the line that reaches it.
// DEFINE: %{compile} = hipshot -S -o %t --offload-device-only %s
// RUN: %{compile} -O0 --offload-arch=spirv64,gfx950,sm_90
// RUN: not %{compile} --offload-arch=gfx950 -DREACHED 2>&1 | FileCheck %s
// RUN: not %{compile} --offload-arch=sm_90 -DREACHED 2>&1 | FileCheck %s
// RUN: not %{compile} --offload-arch=spirv64 -DREACHED 2>&1 | FileCheck %s
// RUN: not %{compile} --offload-arch=spirv64 -DHEADERS 2>&1 \
// RUN:   | FileCheck %s --check-prefix=HEADERS
#include <hip/hip_cooperative_groups.h>

__device__ inline void sample(float *Out, texture<float, 2> &Texture) {
  // CHECK-DAG: :[[#@LINE+1]]:{{.*}}error: {{.*}}does not support texture references
  *Out = tex2D(Texture, 0, 0);
}

__global__ void kernel(float *Out, texture<float, 2> Texture) {
#if defined(REACHED)
  sample(Out, Texture);
#endif
}

#if defined(HEADERS)
#if __has_include(<hipblas/absent.h>)
#error "A missing library must stay missing"
#endif
// HEADERS-NOT: must stay missing
// HEADERS: :[[#@LINE+1]]:{{.*}}error: 'hipblas/absent.h' file not found: it belongs to hipBLAS
#include <hipblas/absent.h>
#endif
