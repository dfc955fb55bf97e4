// AMD's builtins reach NVIDIA's own instructions, and cost no kernel its tables.
// DEFINE: %{compile} = hipshot -O3 -S --offload-device-only %s
// RUN: %{compile} --offload-arch=sm_90 -o - | FileCheck %s
// DEFINE: %{keeps_table} = -o %t -Rpass=hipshot-tables 2>&1 | grep "'Table' is a table"
// RUN: %{compile} --offload-arch=spirv64 %{keeps_table}
// RUN: %{compile} --offload-arch=gfx950 %{keeps_table}
// RUN: %{compile} --offload-arch=sm_90 %{keeps_table}
#include <hip/hip_runtime.h>

#define AMD(Name) __builtin_amdgcn_##Name

// CHECK-LABEL: .entry native(
// CHECK-DAG: prmt.b32
// CHECK-DAG: dp4a.s32.s32
// CHECK-DAG: dp4a.u32.u32
// CHECK-DAG: %lanemask_lt
// CHECK-DAG: shfl.sync.idx
// CHECK-DAG: atom.global.inc.u32
// CHECK-DAG: nanosleep
// CHECK-DAG: isspacep.shared
// CHECK-NOT: call
extern "C" __global__ void native(unsigned *Out, const unsigned *Table,
                                  void *const *Pointers) {
  unsigned Self = AMD(workitem_id_x)(), x = Table[Self], y = Out[Self];
  x = AMD(perm)(x, y, x & 0x07070707);
  x = AMD(udot4)(x, y, AMD(sdot4)(x, y, 0, false), false);
  x = AMD(update_dpp)(0u, AMD(mbcnt_lo)(x, 0), 0x111, 15, 15, false);
  x = AMD(ds_permute)(y, AMD(ds_bpermute)(y, AMD(ds_swizzle)(x, 0x041F)));
  x += AMD(readlane)(x, 1) + AMD(readfirstlane)(x) + AMD(ballot_w64)(x);
  Out[Self] = x + AMD(atomic_inc32)(Out, 9, __ATOMIC_RELAXED, "agent");
  AMD(fence)(__ATOMIC_SEQ_CST, "wavefront");
  AMD(wave_barrier)();
  AMD(fence)(__ATOMIC_SEQ_CST, "workgroup");
  AMD(s_waitcnt)(0);
  AMD(s_barrier)();
  AMD(s_sleep)(1);
  AMD(s_setprio)(1);
  AMD(sched_barrier)(0);
  AMD(sched_group_barrier)(1, 1, 0);
  AMD(iglp_opt)(0);
  Out[Self + 64] = Table[x % 8] + AMD(s_memtime)() + AMD(is_private)(Table);
#if !defined(__SPIRV__)
  Out[Self + 128] = AMD(is_shared)(*Pointers);
#endif
}
