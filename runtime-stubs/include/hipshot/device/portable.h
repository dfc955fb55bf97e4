// Primitives that have a portable form. A target that has a better one declares
// the same name in namespace target, which hides the one here.
#pragma once

namespace __hipshot {

enum class Shuffle { Index, Up, Down, Xor };

enum class Atomic { Add, Min, Max, And, Or, Xor, Exchange, Inc, Dec };
template <Atomic> struct AtomicTag {};

namespace portable {

template <Scope Extent> __HIPSHOT_DEVICE void fence() {
  __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, Extent);
}

#define __HIPSHOT_FETCH(Operation, Builtin)                                    \
  template <Scope Extent, class Type>                                          \
  __HIPSHOT_DEVICE Type fetch(AtomicTag<Atomic::Operation>, Type *Address,     \
                              Type Value) {                                    \
    return Builtin(Address, Value, __ATOMIC_RELAXED, Extent);                  \
  }
__HIPSHOT_FETCH(Add, __scoped_atomic_fetch_add)
__HIPSHOT_FETCH(Min, __scoped_atomic_fetch_min)
__HIPSHOT_FETCH(Max, __scoped_atomic_fetch_max)
__HIPSHOT_FETCH(And, __scoped_atomic_fetch_and)
__HIPSHOT_FETCH(Or, __scoped_atomic_fetch_or)
__HIPSHOT_FETCH(Xor, __scoped_atomic_fetch_xor)
__HIPSHOT_FETCH(Exchange, __scoped_atomic_exchange_n)
__HIPSHOT_FETCH(Inc, __scoped_atomic_fetch_uinc)
__HIPSHOT_FETCH(Dec, __scoped_atomic_fetch_udec)
#undef __HIPSHOT_FETCH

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

} // namespace portable

namespace target {
using namespace portable;
} // namespace target
} // namespace __hipshot
