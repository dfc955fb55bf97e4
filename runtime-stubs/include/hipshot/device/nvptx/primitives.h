// The primitives of target.h for NVIDIA GPUs.
#pragma once

extern "C" __device__ __attribute__((noreturn)) void
__assertfail(const char *Expression, const char *File, unsigned Line,
             const char *Function, __SIZE_TYPE__ CharacterSize);

namespace __hipshot {
namespace target {

constexpr int WarpSize = 32;

#define __HIPSHOT_READ_AXIS(Name, Register)                                    \
  __HIPSHOT_DEVICE unsigned Name(int Axis) {                                   \
    return Axis == 0   ? __nvvm_read_ptx_sreg_##Register##_x()                 \
           : Axis == 1 ? __nvvm_read_ptx_sreg_##Register##_y()                 \
                       : __nvvm_read_ptx_sreg_##Register##_z();                \
  }
__HIPSHOT_READ_AXIS(threadIndex, tid)
__HIPSHOT_READ_AXIS(blockIndex, ctaid)
__HIPSHOT_READ_AXIS(blockSize, ntid)
__HIPSHOT_READ_AXIS(gridSize, nctaid)
#undef __HIPSHOT_READ_AXIS

__HIPSHOT_DEVICE void blockBarrier() { __nvvm_bar_sync(0); }

__HIPSHOT_DEVICE int blockCount(bool Predicate) {
  return __nvvm_bar0_popc(Predicate);
}

// Clang drops the scope of a fence on this target, and so makes it the system.
template <Scope Extent> __HIPSHOT_DEVICE void fence() {
  if (Extent == BlockScope)
    __nvvm_membar_cta();
  else if (Extent == DeviceScope)
    __nvvm_membar_gl();
  else
    __nvvm_membar_sys();
}

__HIPSHOT_DEVICE unsigned laneIndex() { return __nvvm_read_ptx_sreg_laneid(); }

__HIPSHOT_DEVICE LaneMask activeLanes() { return __nvvm_activemask(); }

__HIPSHOT_DEVICE LaneMask ballot(LaneMask Lanes, bool Predicate) {
  return __nvvm_vote_ballot_sync(Lanes, Predicate);
}

template <Shuffle Kind>
__HIPSHOT_DEVICE unsigned shuffleWithin(LaneMask Lanes, unsigned Value,
                                        unsigned Operand, unsigned Width) {
  // The instruction takes the run's mask, and above or below it a lane limit.
  unsigned Bounds = (WarpSize - Width) << 8 | (Kind == Shuffle::Up ? 0 : 31);
  switch (Kind) {
  case Shuffle::Index:
    return __nvvm_shfl_sync_idx_i32(Lanes, Value, Operand, Bounds);
  case Shuffle::Up:
    return __nvvm_shfl_sync_up_i32(Lanes, Value, Operand, Bounds);
  case Shuffle::Down:
    return __nvvm_shfl_sync_down_i32(Lanes, Value, Operand, Bounds);
  case Shuffle::Xor:
    return __nvvm_shfl_sync_bfly_i32(Lanes, Value, Operand, Bounds);
  }
}

__HIPSHOT_DEVICE unsigned shuffle(LaneMask Lanes, unsigned Value,
                                  unsigned SourceLane) {
  return __nvvm_shfl_sync_idx_i32(Lanes, Value, SourceLane, WarpSize - 1);
}

__HIPSHOT_DEVICE void warpBarrier(LaneMask Lanes) {
  __nvvm_bar_warp_sync(Lanes);
}

__HIPSHOT_DEVICE long long cycleCount() {
  return __nvvm_read_ptx_sreg_clock64();
}

__HIPSHOT_DEVICE long long wallClock() {
  return __nvvm_read_ptx_sreg_globaltimer();
}

__HIPSHOT_DEVICE void trap() { __builtin_trap(); }

__HIPSHOT_DEVICE void failAssertion(const char *Expression, const char *File,
                                    unsigned Line, const char *Function) {
  __assertfail(Expression, File, Line, Function, sizeof(char));
}

} // namespace target
} // namespace __hipshot
