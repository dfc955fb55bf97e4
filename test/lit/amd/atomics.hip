// Atomics that may reach the host's or a peer's memory are compare-and-swap
// loops wherever the instruction is not atomic there, as under HIP 7.
// DEFINE: %{compile} = hipshot -O2 -S --offload-device-only -o - %s
// RUN: %{compile} --offload-arch=gfx950 | FileCheck %s --check-prefixes=CHECK,GFX950
// RUN: %{compile} --offload-arch=gfx90a | FileCheck %s --check-prefixes=CHECK,GFX90A
// RUN: %{compile} --offload-arch=gfx90a -munsafe-fp-atomics \
// RUN:   | FileCheck %s --check-prefixes=CHECK,UNSAFE
#include <hip/hip_runtime.h>

#define KERNEL(Name, Type, Function)                                           \
  extern "C" __global__ void Name(Type *Address, Type Value) {                 \
    Function(Address + threadIdx.x, Value);                                    \
  }

// PCIe has an add, an exchange and a compare-and-swap of integers.
// CHECK-LABEL: {{^}}systemAdd:
// CHECK: global_atomic_add{{ }}
KERNEL(systemAdd, int, atomicAdd_system)

// CHECK-LABEL: {{^}}systemExchange:
// CHECK: global_atomic_swap{{ }}
KERNEL(systemExchange, int, atomicExch_system)

// CHECK-LABEL: {{^}}systemAnd:
// CHECK: global_atomic_cmpswap{{ }}
KERNEL(systemAnd, int, atomicAnd_system)

// CHECK-LABEL: {{^}}systemOr:
// CHECK: global_atomic_cmpswap{{ }}
KERNEL(systemOr, int, atomicOr_system)

// CHECK-LABEL: {{^}}systemXor:
// CHECK: global_atomic_cmpswap_x2{{ }}
KERNEL(systemXor, long, atomicXor_system)

// CHECK-LABEL: {{^}}systemMin:
// CHECK: global_atomic_cmpswap{{ }}
KERNEL(systemMin, int, atomicMin_system)

// CHECK-LABEL: {{^}}systemMax:
// CHECK: global_atomic_cmpswap{{ }}
KERNEL(systemMax, unsigned, atomicMax_system)

// CHECK-LABEL: {{^}}systemInc:
// CHECK: global_atomic_cmpswap{{ }}
KERNEL(systemInc, unsigned, atomicInc_system)

// CHECK-LABEL: {{^}}systemFloat:
// CHECK: global_atomic_cmpswap{{ }}
KERNEL(systemFloat, float, atomicAdd_system)

// CHECK-LABEL: {{^}}systemDouble:
// CHECK: global_atomic_cmpswap_x2{{ }}
KERNEL(systemDouble, double, atomicMin_system)

// CHECK-LABEL: {{^}}deviceMin:
// CHECK: global_atomic_smin{{ }}
KERNEL(deviceMin, int, atomicMin)

// At device scope, gfx950's instructions are atomic on any memory.
// CHECK-LABEL: {{^}}deviceFloat:
// GFX950: global_atomic_add_f32{{ }}
// GFX90A: global_atomic_cmpswap{{ }}
// UNSAFE: global_atomic_add_f32{{ }}
KERNEL(deviceFloat, float, atomicAdd)

// CHECK-LABEL: {{^}}deviceDouble:
// GFX950: global_atomic_max_f64{{ }}
// GFX90A: global_atomic_cmpswap_x2{{ }}
// UNSAFE: global_atomic_max_f64{{ }}
KERNEL(deviceDouble, double, atomicMax)

// CHECK-LABEL: {{^}}safe:
// GFX950: global_atomic_add_f64{{ }}
// GFX90A: global_atomic_cmpswap_x2{{ }}
// UNSAFE: global_atomic_cmpswap_x2{{ }}
KERNEL(safe, double, safeAtomicAdd)

// CHECK-LABEL: {{^}}unsafeFloat:
// CHECK: global_atomic_add_f32{{ }}
KERNEL(unsafeFloat, float, unsafeAtomicAdd)

// CHECK-LABEL: {{^}}unsafeDouble:
// CHECK: global_atomic_min_f64{{ }}
KERNEL(unsafeDouble, double, unsafeAtomicMin)
