// The primitives of target.h for AMD GPUs, over builtins and ROCm's ockl.
#pragma once

extern "C" {
__device__ int printf(const char *, ...);
__device__ __attribute__((const)) __SIZE_TYPE__ __ockl_get_local_size(unsigned);
__device__ __attribute__((const)) __SIZE_TYPE__ __ockl_get_num_groups(unsigned);
__device__ unsigned long long __ockl_steadyctr_u64();
__device__ unsigned long long __ockl_dm_alloc(unsigned long long Size);
__device__ void __ockl_dm_dealloc(unsigned long long Address);
}

namespace __hipshot {
namespace target {

#if defined(__GFX8__) || defined(__GFX9__)
#define __HIPSHOT_WARP_SIZE 64
#else
#define __HIPSHOT_WARP_SIZE 32
#endif
constexpr int WarpSize = __HIPSHOT_WARP_SIZE;

__HIPSHOT_DEVICE unsigned threadIndex(int Axis) {
  return Axis == 0   ? __builtin_amdgcn_workitem_id_x()
         : Axis == 1 ? __builtin_amdgcn_workitem_id_y()
                     : __builtin_amdgcn_workitem_id_z();
}

__HIPSHOT_DEVICE unsigned blockIndex(int Axis) {
  return Axis == 0   ? __builtin_amdgcn_workgroup_id_x()
         : Axis == 1 ? __builtin_amdgcn_workgroup_id_y()
                     : __builtin_amdgcn_workgroup_id_z();
}

__HIPSHOT_DEVICE unsigned blockSize(int Axis) {
  return __ockl_get_local_size(Axis);
}

__HIPSHOT_DEVICE unsigned gridSize(int Axis) {
  return __ockl_get_num_groups(Axis);
}

__HIPSHOT_DEVICE void blockBarrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__HIPSHOT_DEVICE unsigned laneIndex() {
  unsigned Low = __builtin_amdgcn_mbcnt_lo(~0u, 0);
  return WarpSize == 64 ? __builtin_amdgcn_mbcnt_hi(~0u, Low) : Low;
}

__HIPSHOT_DEVICE LaneMask activeLanes() {
  return __builtin_amdgcn_ballot_w64(true);
}

__HIPSHOT_DEVICE LaneMask ballot(LaneMask Lanes, bool Predicate) {
  return __builtin_amdgcn_ballot_w64(Predicate) & Lanes;
}

__HIPSHOT_DEVICE unsigned shuffle(LaneMask, unsigned Value,
                                  unsigned SourceLane) {
  return __builtin_amdgcn_ds_bpermute(SourceLane * 4, Value);
}

__HIPSHOT_DEVICE void warpBarrier(LaneMask) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

__HIPSHOT_DEVICE int blockCount(bool Predicate) {
  __shared__ int Total;
  // Every warp clears it, since any of them may already have exited.
  Total = 0;
  blockBarrier();
  int InWarp = __builtin_popcountll(__builtin_amdgcn_ballot_w64(Predicate));
  if (laneIndex() == unsigned(__builtin_ctzll(activeLanes())))
    __scoped_atomic_fetch_add(&Total, InWarp, __ATOMIC_RELAXED, BlockScope);
  blockBarrier();
  int Count = Total;
  blockBarrier();
  return Count;
}

__HIPSHOT_DEVICE long long cycleCount() { return __builtin_readcyclecounter(); }

__HIPSHOT_DEVICE long long wallClock() { return __ockl_steadyctr_u64(); }

__HIPSHOT_DEVICE void *allocate(__SIZE_TYPE__ Size) {
  return reinterpret_cast<void *>(__ockl_dm_alloc(Size));
}

__HIPSHOT_DEVICE void release(void *Address) {
  __ockl_dm_dealloc(reinterpret_cast<unsigned long long>(Address));
}

__HIPSHOT_DEVICE void trap() { __builtin_trap(); }

__device__ inline __attribute__((noinline, cold)) void
failAssertion(const char *Expression, const char *File, unsigned Line,
              const char *Function) {
  printf("%s:%u: %s: Device-side assertion `%s' failed.\n", File, Line,
         Function, Expression);
  trap();
}

} // namespace target
} // namespace __hipshot
