// Primitives that have a portable form. A target that has a better one declares
// the same name in namespace target, which hides the one here.
#pragma once

namespace __hipshot {

enum class Shuffle { Index, Up, Down, Xor };

/// What an atomic or a reduction across lanes does.
enum class Operation { Add, Min, Max, And, Or, Xor, Exchange, Inc, Dec };
template <Operation> struct Tag {};

namespace portable {

template <Scope Extent> __HIPSHOT_DEVICE void fence() {
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, Extent);
}

#define __HIPSHOT_FETCH(Kind, Builtin)                                         \
  template <Scope Extent, class Type>                                          \
  __HIPSHOT_DEVICE Type fetch(Tag<Operation::Kind>, Type *Address,             \
                              Type Value) {                                    \
    return Builtin(Address, Value, __ATOMIC_RELAXED, Extent);                  \
  }
__HIPSHOT_FETCH(Add, __scoped_atomic_fetch_add)
__HIPSHOT_FETCH(Min, __scoped_atomic_fetch_min)
__HIPSHOT_FETCH(Max, __scoped_atomic_fetch_max)
__HIPSHOT_FETCH(And, __scoped_atomic_fetch_and)
__HIPSHOT_FETCH(Or, __scoped_atomic_fetch_or)
__HIPSHOT_FETCH(Xor, __scoped_atomic_fetch_xor)
__HIPSHOT_FETCH(Inc, __scoped_atomic_fetch_uinc)
__HIPSHOT_FETCH(Dec, __scoped_atomic_fetch_udec)
#undef __HIPSHOT_FETCH

template <Scope Extent, class Type>
__HIPSHOT_DEVICE Type fetch(Tag<Operation::Exchange>, Type *Address,
                            Type Value) {
  Type Before;
  __scoped_atomic_exchange(Address, &Value, &Before, __ATOMIC_RELAXED, Extent);
  return Before;
}

// For the device, on any memory, and on memory that is the device's own.
template <Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetchSafely(Tag<Kind> Which, Type *Address, Type Value) {
  return fetch<DeviceScope>(Which, Address, Value);
}

template <Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetchUnsafely(Tag<Kind> Which, Type *Address,
                                    Type Value) {
  return fetchSafely(Which, Address, Value);
}

/// Returns what *Address held. Values are compared by their bits.
template <Scope Extent, class Type>
__HIPSHOT_DEVICE Type compareAndSwap(Type *Address, Type Expected,
                                     Type Desired) {
  __scoped_atomic_compare_exchange(Address, &Expected, &Desired, false,
                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED, Extent);
  return Expected;
}

/// A shuffle within each run of Width lanes. A lane whose source lies outside
/// its run keeps its own value, except that Xor may read an earlier run.
template <Shuffle Kind>
__HIPSHOT_DEVICE unsigned shuffleWithin(LaneMask Lanes, unsigned Value,
                                        unsigned Operand, unsigned Width) {
  unsigned Self = target::laneIndex(), Position = Self & (Width - 1);
  unsigned First = Self - Position, Source = Self;
  if (Kind == Shuffle::Index)
    Source = First + (Operand & (Width - 1));
  if (Kind == Shuffle::Up && Operand <= Position)
    Source = Self - Operand;
  if (Kind == Shuffle::Down && Operand < Width - Position)
    Source = Self + Operand;
  if (Kind == Shuffle::Xor && (Self ^ Operand) < First + Width)
    Source = Self ^ Operand;
  return target::shuffle(Lanes, Value, Source);
}

/// The lanes that passed the same Value as this one.
template <class Bits>
__HIPSHOT_DEVICE LaneMask matchAny(LaneMask Lanes, Bits Value) {
  LaneMask Matching = 0;
  for (LaneMask Left = target::ballot(Lanes, true); Left != 0;) {
    unsigned Leader = __builtin_ctzll(Left);
    unsigned long long Wanted = target::shuffle(Lanes, Value, Leader);
    if (sizeof(Bits) == 8)
      Wanted +=
          (1ull << 32) * target::shuffle(Lanes, Value / (1ull << 32), Leader);
    LaneMask Group = target::ballot(Lanes, Value == Wanted);
    if (Value == Wanted)
      Matching = Group;
    Left &= ~Group;
  }
  return Matching;
}

/// Combines a 32-bit value over Lanes, and gives each of them the result.
template <Operation Kind, class Integer>
__HIPSHOT_DEVICE Integer reduce(LaneMask Lanes, Integer Value) {
  LaneMask Left = target::ballot(Lanes, true);
  Integer Total = target::shuffle(Lanes, Value, __builtin_ctzll(Left));
  while ((Left &= Left - 1) != 0) {
    Integer Next = target::shuffle(Lanes, Value, __builtin_ctzll(Left));
    Total = Kind == Operation::Min   ? (Next < Total ? Next : Total)
            : Kind == Operation::Max ? (Next > Total ? Next : Total)
            : Kind == Operation::And ? Total & Next
            : Kind == Operation::Or  ? Total | Next
            : Kind == Operation::Xor ? Total ^ Next
                                     : Integer(unsigned(Total) + Next);
  }
  return Total;
}

/// The lanes before this one.
__HIPSHOT_DEVICE LaneMask lowerLanes() {
  return (LaneMask(1) << target::laneIndex()) - 1;
}

// A ballot and a barrier for the lanes that are running this call together.
__HIPSHOT_DEVICE LaneMask activeBallot(bool Predicate) {
  return target::ballot(target::activeLanes(), Predicate);
}

__HIPSHOT_DEVICE void activeBarrier() {
  target::warpBarrier(target::activeLanes());
}

/// Gives way to other warps for about this long, where that is possible.
__HIPSHOT_DEVICE void pause(unsigned /*Nanoseconds*/) {}

/// Byte i of the result is the one that bits 4i to 4i+2 of Selector number.
/// Bit 4i+3 is clear.
__HIPSHOT_DEVICE unsigned selectBytes(unsigned Low, unsigned High,
                                      unsigned Selector) {
  unsigned long long Bytes = static_cast<unsigned long long>(High) << 32 | Low;
  unsigned Result = 0;
  for (unsigned Index = 0; Index < 4; ++Index)
    Result |= (Bytes >> (Selector >> 4 * Index & 7) * 8 & 0xFF) << 8 * Index;
  return Result;
}

/// Field number Index of those of Width bits in Word.
template <unsigned Width>
__HIPSHOT_DEVICE int field(unsigned Word, unsigned Index, bool Signed) {
  unsigned Top = Word << (32 - Width * (Index + 1));
  return Signed ? int(Top) >> (32 - Width) : int(Top >> (32 - Width));
}

/// Adds the products of the fields of Width bits to Total, wrapping around.
template <unsigned Width>
__HIPSHOT_DEVICE unsigned dotOfFields(bool XSigned, unsigned x, bool YSigned,
                                      unsigned y, unsigned Total) {
  for (unsigned Index = 0; Index < 32 / Width; ++Index)
    Total += field<Width>(x, Index, XSigned) * field<Width>(y, Index, YSigned);
  return Total;
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE unsigned
dotOfBytes(bool XSigned, unsigned x, bool YSigned, unsigned y, unsigned Total) {
  return dotOfFields<8>(XSigned, x, YSigned, y, Total);
}

/// Loads from global memory that the kernel does not write.
template <class Type> __HIPSHOT_DEVICE Type loadReadOnly(const Type *Address) {
  return *Address;
}

} // namespace portable

namespace target {
using namespace portable;
} // namespace target
} // namespace __hipshot
