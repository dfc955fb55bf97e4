// The primitives of target.h for NVIDIA GPUs.
#pragma once

extern "C" __device__ __attribute__((noreturn)) void
__assertfail(const char *Expression, const char *File, unsigned Line,
             const char *Function, __SIZE_TYPE__ CharacterSize);

namespace __hipshot {
namespace target {

#define __HIPSHOT_WARP_SIZE 32
constexpr int WarpSize = __HIPSHOT_WARP_SIZE;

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

__HIPSHOT_DEVICE LaneMask matchAny(LaneMask Lanes, unsigned Value) {
  return __nvvm_match_any_sync_i32(Lanes, Value);
}

__HIPSHOT_DEVICE LaneMask matchAny(LaneMask Lanes, unsigned long long Value) {
  return __nvvm_match_any_sync_i64(Lanes, Value);
}

#if __CUDA_ARCH__ >= 800
template <Operation Kind, class Integer>
__HIPSHOT_DEVICE Integer reduce(LaneMask Lanes, Integer Value) {
  constexpr bool Signed = __is_signed(Integer);
  switch (Kind) {
  case Operation::Min:
    return Signed ? __nvvm_redux_sync_min(Value, Lanes)
                  : __nvvm_redux_sync_umin(Value, Lanes);
  case Operation::Max:
    return Signed ? __nvvm_redux_sync_max(Value, Lanes)
                  : __nvvm_redux_sync_umax(Value, Lanes);
  case Operation::And:
    return __nvvm_redux_sync_and(Value, Lanes);
  case Operation::Or:
    return __nvvm_redux_sync_or(Value, Lanes);
  case Operation::Xor:
    return __nvvm_redux_sync_xor(Value, Lanes);
  default:
    return __nvvm_redux_sync_add(Value, Lanes);
  }
}
#endif

__HIPSHOT_DEVICE void warpBarrier(LaneMask Lanes) {
  __nvvm_bar_warp_sync(Lanes);
}

__HIPSHOT_DEVICE LaneMask lowerLanes() {
  return unsigned(__nvvm_read_ptx_sreg_lanemask_lt());
}

// Clang has no builtin for these instructions.
__device__ void pause(unsigned Nanoseconds) __asm__("llvm.nvvm.nanosleep");
__HIPSHOT_PURE unsigned dotSS(unsigned, unsigned,
                              unsigned) __asm__("llvm.nvvm.idp4a.s.s");
__HIPSHOT_PURE unsigned dotSU(unsigned, unsigned,
                              unsigned) __asm__("llvm.nvvm.idp4a.s.u");
__HIPSHOT_PURE unsigned dotUU(unsigned, unsigned,
                              unsigned) __asm__("llvm.nvvm.idp4a.u.u");

__HIPSHOT_DEVICE unsigned dotOfBytes(bool XSigned, unsigned x, bool YSigned,
                                     unsigned y, unsigned Total) {
  if (XSigned)
    return YSigned ? dotSS(x, y, Total) : dotSU(x, y, Total);
  return YSigned ? dotSU(y, x, Total) : dotUU(x, y, Total);
}

__HIPSHOT_DEVICE unsigned selectBytes(unsigned Low, unsigned High,
                                      unsigned Selector) {
  return __nvvm_prmt(Low, High, Selector);
}

__HIPSHOT_DEVICE bool isShared(const void *Address) {
  return __nvvm_isspacep_shared(Address);
}

__HIPSHOT_DEVICE bool isPrivate(const void *Address) {
  return __nvvm_isspacep_local(Address);
}

using Words4 = unsigned __attribute__((ext_vector_type(4)));

// One non-coherent load for each power of two up to 16 bytes.
#define __HIPSHOT_LOAD(Unit, Builtin)                                          \
  __HIPSHOT_DEVICE Unit loadUnit(const void *Address, Size<sizeof(Unit)>) {    \
    return Builtin(static_cast<const Unit *>(Address));                        \
  }
template <unsigned Bytes> struct Size {};
__HIPSHOT_LOAD(unsigned char, __nvvm_ldg_uc)
__HIPSHOT_LOAD(unsigned short, __nvvm_ldg_us)
__HIPSHOT_LOAD(unsigned, __nvvm_ldg_ui)
__HIPSHOT_LOAD(unsigned long long, __nvvm_ldg_ull)
__HIPSHOT_LOAD(Words4, __nvvm_ldg_ui4)
#undef __HIPSHOT_LOAD

template <class Type> __HIPSHOT_DEVICE Type loadReadOnly(const Type *Address) {
  constexpr unsigned Step = alignof(Type) < 16 ? alignof(Type) : 16;
  decltype(loadUnit(Address, Size<Step>())) Units[sizeof(Type) / Step];
  for (unsigned Index = 0; Index < sizeof(Type) / Step; ++Index)
    Units[Index] = loadUnit(
        reinterpret_cast<const char *>(Address) + Index * Step, Size<Step>());
  return __builtin_bit_cast(Type, Units);
}

__HIPSHOT_DEVICE long long cycleCount() {
  return __nvvm_read_ptx_sreg_clock64();
}

__HIPSHOT_DEVICE long long wallClock() {
  return __nvvm_read_ptx_sreg_globaltimer();
}

__device__ void *allocate(__SIZE_TYPE__ Size) __asm__("malloc");
__device__ void release(void *Address) __asm__("free");

__HIPSHOT_DEVICE void trap() { __builtin_trap(); }

__HIPSHOT_DEVICE void failAssertion(const char *Expression, const char *File,
                                    unsigned Line, const char *Function) {
  __assertfail(Expression, File, Line, Function, sizeof(char));
}

} // namespace target
} // namespace __hipshot
