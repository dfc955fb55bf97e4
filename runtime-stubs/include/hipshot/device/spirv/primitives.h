// The primitives of target.h for SPIR-V. Indices are OpenCL's built-ins, and
// the lowering passes implement the __hipshot_ functions.
#pragma once

#define __HIPSHOT_OPENCL_INDEX(Name, Symbol)                                   \
  __HIPSHOT_PURE __SIZE_TYPE__ __opencl_##Name(unsigned Axis) __asm__(Symbol);
__HIPSHOT_OPENCL_INDEX(local_id, "_Z12get_local_idj")
__HIPSHOT_OPENCL_INDEX(group_id, "_Z12get_group_idj")
__HIPSHOT_OPENCL_INDEX(local_size, "_Z14get_local_sizej")
__HIPSHOT_OPENCL_INDEX(num_groups, "_Z14get_num_groupsj")
#undef __HIPSHOT_OPENCL_INDEX

extern "C" {
__device__ void __hipshot_barrier();
__device__ unsigned __hipshot_barrier_count(int Predicate);
__device__ unsigned __hipshot_shuffle(unsigned Value, unsigned SourceLane);
__device__ unsigned __hipshot_ballot(int Predicate);
__device__ void __hipshot_warp_barrier();
__HIPSHOT_PURE bool __hipshot_is_shared(const void *Address);
__HIPSHOT_PURE bool __hipshot_is_private(const void *Address);
__device__ unsigned long long __hipshot_clock();
__device__ __attribute__((noreturn)) void
__hipshot_assert_fail(const char *Expression, const char *File, unsigned Line,
                      const char *Function);
}

namespace __hipshot {
namespace target {

#define __HIPSHOT_WARP_SIZE 32
constexpr int WarpSize = __HIPSHOT_WARP_SIZE;

__HIPSHOT_DEVICE unsigned threadIndex(int Axis) {
  return __opencl_local_id(Axis);
}

__HIPSHOT_DEVICE unsigned blockIndex(int Axis) {
  return __opencl_group_id(Axis);
}

__HIPSHOT_DEVICE unsigned blockSize(int Axis) {
  return __opencl_local_size(Axis);
}

__HIPSHOT_DEVICE unsigned gridSize(int Axis) {
  return __opencl_num_groups(Axis);
}

__HIPSHOT_DEVICE void blockBarrier() { __hipshot_barrier(); }

__HIPSHOT_DEVICE int blockCount(bool Predicate) {
  return __hipshot_barrier_count(Predicate);
}

__HIPSHOT_DEVICE unsigned laneIndex() {
  unsigned Row = threadIndex(2) * blockSize(1) + threadIndex(1);
  return (Row * blockSize(0) + threadIndex(0)) % WarpSize;
}

__HIPSHOT_DEVICE LaneMask activeLanes() { return __hipshot_ballot(1); }

__HIPSHOT_DEVICE LaneMask ballot(LaneMask Lanes, bool Predicate) {
  return __hipshot_ballot(Predicate) & Lanes;
}

__HIPSHOT_DEVICE unsigned shuffle(LaneMask, unsigned Value,
                                  unsigned SourceLane) {
  return __hipshot_shuffle(Value, SourceLane);
}

__HIPSHOT_DEVICE void warpBarrier(LaneMask) { __hipshot_warp_barrier(); }

__HIPSHOT_DEVICE LaneMask activeBallot(bool Predicate) {
  return __hipshot_ballot(Predicate);
}

__HIPSHOT_DEVICE void activeBarrier() { __hipshot_warp_barrier(); }

__HIPSHOT_DEVICE bool isShared(const void *Address) {
  return __hipshot_is_shared(Address);
}

__HIPSHOT_DEVICE bool isPrivate(const void *Address) {
  return __hipshot_is_private(Address);
}

__HIPSHOT_DEVICE long long cycleCount() { return __hipshot_clock(); }

__HIPSHOT_DEVICE long long wallClock() { return __hipshot_clock(); }

__device__ void *allocate(__SIZE_TYPE__ Size) __asm__("malloc");
__device__ void release(void *Address) __asm__("free");

__HIPSHOT_DEVICE void trap() { __builtin_trap(); }

__HIPSHOT_DEVICE void failAssertion(const char *Expression, const char *File,
                                    unsigned Line, const char *Function) {
  __hipshot_assert_fail(Expression, File, Line, Function);
}

} // namespace target
} // namespace __hipshot
