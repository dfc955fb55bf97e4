// Shuffles, votes and the other operations across the lanes of a warp. Those
// with no mask involve the lanes that are active, as on AMD's hardware.
#pragma once

#include <hipshot/device/indices.h>

namespace __hipshot {

/// Shuffles any trivially copyable value, a word at a time.
template <Shuffle Kind, class Type>
__HIPSHOT_DEVICE Type shuffle(LaneMask Lanes, Type Value, unsigned Operand,
                              unsigned Width) {
  static_assert(__is_trivially_copyable(Type), "cannot shuffle this type");
  constexpr unsigned Count = (sizeof(Type) + 3) / 4;
  unsigned Words[Count] = {};
  __builtin_memcpy(Words, &Value, sizeof(Type));
  // Counted, since lanes seem to part in a loop over their own addresses.
  for (unsigned Index = 0; Index != Count; ++Index)
    Words[Index] =
        target::shuffleWithin<Kind>(Lanes, Words[Index], Operand, Width);
  __builtin_memcpy(static_cast<void *>(&Value), Words, sizeof(Type));
  return Value;
}

template <class Type>
__HIPSHOT_DEVICE LaneMask matchAny(LaneMask Lanes, Type Value) {
  static_assert(sizeof(Type) <= 8, "cannot match a type this large");
  Select<sizeof(Type) <= 4, unsigned, unsigned long long> Bits = 0;
  __builtin_memcpy(&Bits, &Value, sizeof(Type));
  return target::matchAny(Lanes, Bits);
}

/// A user's mask, where a result would silently leave out lanes if it were
/// written for a narrower warp.
template <class Mask> __HIPSHOT_DEVICE LaneMask wholeMask(Mask Lanes) {
#if defined(__HIP_DEVICE_COMPILE__)
  static_assert(8 * sizeof(Mask) >= target::WarpSize,
                "this target has 64 lanes, so the mask must have 64 bits");
#endif
  return Lanes;
}

} // namespace __hipshot

__HIPSHOT_YIELDING __HIPSHOT_DEVICE unsigned __lane_id() {
  return __hipshot::target::laneIndex();
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE unsigned long long __activemask() {
  return __hipshot::target::activeLanes();
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE unsigned long long __lanemask_eq() {
  return 1ull << __lane_id();
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE unsigned long long __lanemask_lt() {
  return __lanemask_eq() - 1;
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE unsigned long long __lanemask_gt() {
  return ~0ull >> (64 - warpSize) & ~1ull << __lane_id();
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE void
__syncwarp(unsigned long long Lanes = ~0ull) {
  __hipshot::target::warpBarrier(Lanes);
}

#define __HIPSHOT_SHUFFLE(Name, Kind)                                          \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE Type Name##_sync(unsigned long long Lanes, Type Value,      \
                                    int Operand, int Width = warpSize) {       \
    return __hipshot::shuffle<__hipshot::Shuffle::Kind>(Lanes, Value, Operand, \
                                                        Width);                \
  }                                                                            \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE Type Name(Type Value, int Operand, int Width = warpSize) {  \
    return __hipshot::shuffle<__hipshot::Shuffle::Kind>(__activemask(), Value, \
                                                        Operand, Width);       \
  }
__HIPSHOT_SHUFFLE(__shfl, Index)
__HIPSHOT_SHUFFLE(__shfl_up, Up)
__HIPSHOT_SHUFFLE(__shfl_down, Down)
__HIPSHOT_SHUFFLE(__shfl_xor, Xor)
#undef __HIPSHOT_SHUFFLE

#define __HIPSHOT_VOTE(Result, Name, Counted, Verdict)                         \
  template <class Mask>                                                        \
  __HIPSHOT_DEVICE Result Name##_sync(Mask Lanes, int Predicate) {             \
    return __hipshot::target::ballot(__hipshot::wholeMask(Lanes), Counted)     \
        Verdict;                                                               \
  }                                                                            \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Result Name(int Predicate) {             \
    return __hipshot::target::activeBallot(Counted) Verdict;                   \
  }
__HIPSHOT_VOTE(unsigned long long, __ballot, Predicate, )
__HIPSHOT_VOTE(unsigned long long, __ballot64, Predicate, )
__HIPSHOT_VOTE(int, __any, Predicate, != 0)
__HIPSHOT_VOTE(int, __all, !Predicate, == 0)
#undef __HIPSHOT_VOTE

template <class Mask, class Type>
__HIPSHOT_DEVICE unsigned long long __match_any_sync(Mask Lanes, Type Value) {
  return __hipshot::matchAny(__hipshot::wholeMask(Lanes), Value);
}

template <class Type>
__HIPSHOT_DEVICE unsigned long long __match_any(Type Value) {
  return __match_any_sync(__activemask(), Value);
}

template <class Mask, class Type>
__HIPSHOT_DEVICE unsigned long long __match_all_sync(Mask Lanes, Type Value,
                                                     int *AllEqual) {
  unsigned long long Matching = __match_any_sync(Lanes, Value);
  *AllEqual = Matching == __ballot_sync(Lanes, true);
  return *AllEqual ? Matching : 0;
}

template <class Type>
__HIPSHOT_DEVICE unsigned long long __match_all(Type Value, int *AllEqual) {
  return __match_all_sync(__activemask(), Value, AllEqual);
}

#define __HIPSHOT_REDUCE(Name, Kind)                                           \
  template <class Mask, class Integer>                                         \
  __HIPSHOT_DEVICE                                                             \
      __hipshot::If<__is_integral(Integer) && sizeof(Integer) == 4, Integer>   \
      __reduce_##Name##_sync(Mask Lanes, Integer Value) {                      \
    return __hipshot::target::reduce<__hipshot::Operation::Kind>(              \
        __hipshot::wholeMask(Lanes), Value);                                   \
  }
__HIPSHOT_REDUCE(add, Add)
__HIPSHOT_REDUCE(min, Min)
__HIPSHOT_REDUCE(max, Max)
__HIPSHOT_REDUCE(and, And)
__HIPSHOT_REDUCE(or, Or)
__HIPSHOT_REDUCE(xor, Xor)
#undef __HIPSHOT_REDUCE
