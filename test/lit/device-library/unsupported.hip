// What Hipshot lacks gives an error that names it.
// RUN: not hipshot -fsyntax-only --offload-device-only --offload-arch=gfx950 \
// RUN:   %s 2>&1 | FileCheck %s
#include <hip/hip_cooperative_groups.h>

// CHECK: error: {{.*}}does not support fp8
#include <hip/hip_fp8.h>

__global__ void kernel(float *Out) {
  // CHECK: :[[#@LINE+1]]:{{.*}}error: {{.*}}does not support textures
  *Out = tex2D<float>(0, 0, 0);
  // CHECK: :[[#@LINE+1]]:{{.*}}error: {{.*}}does not support cooperative launches
  cooperative_groups::this_grid().sync();
}

#if __has_include(<hipblas/absent.h>)
#error "A missing library must stay missing"
#endif
// CHECK-NOT: must stay missing
// CHECK: :[[#@LINE+1]]:{{.*}}error: 'hipblas/absent.h' file not found: it belongs to hipBLAS
#include <hipblas/absent.h>
