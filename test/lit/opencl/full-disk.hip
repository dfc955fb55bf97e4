// A full disk is named as the cause, at whichever step it runs out. A small
// disk takes a user namespace, which some systems and containers forbid.
// REQUIRES: user-namespaces
// RUN: rm -rf %t && mkdir %t && %compile -O3 %s -o %t/program
// DEFINE: %{with} = %{private_mounts} %S/Inputs/small-disk.sh %t/disk
// DEFINE: %{run} = env POCL_CACHE_DIR=%t/disk/cache HIPSHOT_BACKEND=opencl %t/program 2>&1
// DEFINE: %{check} = FileCheck %s --implicit-check-not=HIPSHOT_OPENCL_DRIVER --implicit-check-not=linker

// No room for the folder, for the module, and for the kernel's binary.
// RUN: not %{with} nr_inodes=1 %{run} | %{check} -DERROR=NoDevice
// RUN: not %{with} size=16k %{run} | %{check} -DERROR=InvalidImage
// RUN: not %{with} nr_inodes=9 %{run} | %{check} -DERROR=LaunchFailure
// CHECK: hipshot: {{.*}}the disk that holds {{.*}}/disk/cache is full (No space left on device); free some space
// CHECK: hipError[[ERROR]]

// A trace ends where the disk does, and is still whole. The program goes on.
// RUN: %{with} size=32k env HIPSHOT_TRACE=%t/disk/trace.json \
// RUN:   sh -c '"$0" && python3 -m json.tool "$HIPSHOT_TRACE"' %t/program 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TRACE
// TRACE: hipshot: cannot write the trace {{.*}}: No space left on device; its disk is full
// TRACE: hipSuccess
// TRACE: "name": "count(unsigned int*)"
#include <hip/hip_runtime.h>

__global__ void count(unsigned *total) { ++*total; }

int main() {
  unsigned *total = nullptr;
  hipError_t status = hipMalloc(&total, sizeof *total);
  for (int n = 0; n != 1000 && status == hipSuccess; ++n) {
    count<<<1, 1>>>(total);
    count<<<1, 1>>>(total);
    status = hipGetLastError();
    if (status == hipSuccess)
      status = hipDeviceSynchronize();
  }
  puts(hipGetErrorName(status));
  return status != hipSuccess;
}
