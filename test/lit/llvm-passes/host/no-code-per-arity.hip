// Even at -O0, launching kernels of many arities defines only their stubs, and
// calls the same two functions of the runtime for each.
// RUN: hipshot --offload-host-only -O0 -S -emit-llvm %s -o - | grep -E '^(define|declare)' \
// RUN:   | grep -v -e @llvm. -e dim3C -e __hip_ -e Register -e Unregister -e atexit | sort | FileCheck %s --implicit-check-not=@
#include <hip/hip_runtime.h>

template <class... T> __global__ void take(T...) {}

void launch(int *P) {
  take<<<1, 1>>>();
  take<<<1, 1>>>(P);
  hipLaunchKernelGGL(take, 1, 1, 0, nullptr, P, 1.0);
  hipLaunchKernelGGL(take, 1, 1, 0, nullptr, P, 1.0, 'c', 2, 3, 4, 5, 6, 7, 8);
}

// CHECK-DAG: declare {{.*}} @{{.*}}PushCallConfiguration
// CHECK-DAG: declare void @hipshotLaunch(ptr, ptr)
// CHECK-DAG: define {{.*}} @_Z6launchPi(
// CHECK-DAG: define {{.*}} @_Z19__device_stub__takeIJEE
// CHECK-DAG: define {{.*}} @_Z19__device_stub__takeIJPiEE
// CHECK-DAG: define {{.*}} @_Z19__device_stub__takeIJPidEE
// CHECK-DAG: define {{.*}} @_Z19__device_stub__takeIJPidciiiiiiiEE
