// The host and every target compile this, but each message appears once.

// RUN: hipshot -c %s -o %t.o -Wall -Rpass=hipshot-tables --offload-arch=gfx950,sm_90 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning: --implicit-check-not=remark:
#include <hip/hip_runtime.h>

__global__ void scale(float *out, const float *table, int count) {
  // CHECK-DAG: diagnostics.hip:[[@LINE+1]]:7: warning: unused variable 'everywhere'
  int everywhere;
#if defined(__HIP_DEVICE_COMPILE__) && defined(__NVPTX__)
  // CHECK-DAG: diagnostics.hip:[[@LINE+1]]:7: warning: unused variable 'onOneTarget'
  int onOneTarget;
#endif
  // CHECK-DAG: diagnostics.hip:{{.*}} remark: {{.*}}table
  for (int i = 0; i < count; ++i)
    out[i] = table[0];
}
