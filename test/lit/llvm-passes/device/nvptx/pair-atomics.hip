// DEFINE: %{for} = hipshot --offload-device-only -S %s -o -
// RUN: %{for} --offload-arch=sm_90 | FileCheck %s --check-prefixes=CHECK,SM90
// RUN: %{for} --offload-arch=sm_80 | FileCheck %s --check-prefixes=CHECK,SM80
// RUN: hipshot --offload-arch=sm_90 --offload-device-only -O0 %s -o %t
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

extern "C" {

// CHECK-LABEL: .entry halves(
// CHECK:       atom.global.add.noftz.f16x2
// CHECK-NOT:   atom
__global__ void halves(__half2 *Sum, const __half2 *Terms) {
  atomicAdd(Sum, Terms[threadIdx.x]);
}

// CHECK-LABEL: .entry bfloats(
// SM90:        atom.global.add.noftz.bf16x2
// SM80:        atom{{.*}}.cas.b32
// CHECK-NOT:   atom
__global__ void bfloats(__hip_bfloat162 *Sum, __hip_bfloat162 Term) {
  unsafeAtomicAdd(Sum, Term);
}

// The address may be in shared memory.
// CHECK-LABEL: .entry loaded(
// CHECK:       atom.add.noftz.f16x2
__global__ void loaded(__half2 **Sum, __half2 Term) { atomicAdd(*Sum, Term); }

// The addition is no obstacle to a table.
// CHECK: .entry halves__tables(
}
