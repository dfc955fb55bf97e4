// Finding a driver, and what is said when it is missing or broken.
// RUN: rm -rf %t && mkdir -p %t/vendors %t/moved/bin %t/moved/share
// RUN: %compile -O3 %s -o %t/program

// Processes that start together share an empty cache, and need no environment.
// RUN: seq 2 | xargs -P2 -n1 env -i POCL_CACHE_DIR=%t/cache %t/program

// A system driver that does not load is passed over.
// RUN: printf 'libmissing.so\r\n' > %t/vendors/missing.icd
// RUN: env OCL_ICD_VENDORS=%t/vendors POCL_CACHE_DIR=%t/cache %t/program
// RUN: not env OCL_ICD_VENDORS=%t/vendors HIPSHOT_CPU_DEVICE_ROOT=%t/nothing \
// RUN:   HIPSHOT_BACKEND=opencl %t/program 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: hipshot: {{.*}}no OpenCL device runs SPIR-V (libmissing.so: {{.*}}nothing/lib/libpocl.so.2{{.*}}; set HIPSHOT_CPU_DEVICE_ROOT

// RUN: not env HIPSHOT_OPENCL_DRIVER=libm.so.6 HIPSHOT_BACKEND=opencl %t/program 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WRONG
// WRONG: libm.so.6 is not an OpenCL driver

// RUN: not env -i HOME=%t/program HIPSHOT_BACKEND=opencl %t/program 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CACHE
// CACHE: PoCL needs a writable cache folder

// A moved PoCL uses the tools in its new place.
// RUN: ln -s %cpu_device/lib %t/moved/ && ln -s %cpu_device/share/pocl %t/moved/share/
// DEFINE: %{moved} = env -i HIPSHOT_CPU_DEVICE_ROOT=%t/moved POCL_CACHE_DIR=%t/moved/cache %t/program
// RUN: not %{moved} 2>&1 | FileCheck %s --check-prefix=BUILD
// BUILD: hipshot: Portable Computing Language {{.*}} could not build the kernel fill(unsigned int*)

// RUN: ln -s %cpu_device/bin/llvm-spirv-19 %t/moved/bin/
// RUN: not %{moved} 2>&1 | FileCheck %s --check-prefix=LINK
// LINK: hipshot: {{.*}} could not compile or run a kernel {{.*}} check that its linker is installed
// LINK: hipErrorLaunchFailure

// RUN: ln -s %cpu_device/bin/*-ld %t/moved/bin/
// RUN: %{moved}
#include "check.h"

__global__ void fill(unsigned *out) { out[threadIdx.x] = 7; }

int main() {
  DeviceArray<unsigned> out(8);
  fill<<<1, 4>>>(out.get());
  HIP_OK(hipGetLastError());
  expectEqual("out", out.read(), Values{7, 7, 7, 7, 0, 0, 0, 0});
  return finish();
}
