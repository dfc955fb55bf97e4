// RUN: hipshot --offload-arch=sm_90 --offload-device-only -S %s -o - | FileCheck %s --implicit-check-not=.extern
// RUN: hipshot --offload-arch=sm_90 --offload-device-only %s -o %t 2>&1 | count 0
// RUN: hipshot --offload-arch=sm_90 --offload-device-only %s -o %t -DUNDEFINED 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNDEFINED

struct Link {
  Link *Next;
};
// One declaration breaks a cycle.
// CHECK: .extern .global .u64 {{Ping|Pong}}[];
extern __device__ Link Pong;
__device__ Link Ping = {&Pong};
__device__ Link Pong = {&Ping};

// CHECK: .extern .global .u64 Itself;
__device__ void *Itself = &Itself;

// LLVM writes these in an order that needs none.
extern __device__ Link Tail;
__device__ Link Head = {&Tail};
__device__ Link Tail;

#ifdef UNDEFINED
// UNDEFINED: warning: undefined device variable 'Absent'
extern __device__ Link Absent;
__device__ Link Dangling = {&Absent};
#endif
