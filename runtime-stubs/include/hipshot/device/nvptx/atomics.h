// Atomics on NVIDIA GPUs. LLVM gives every read-modify-write the scope of the
// device, so those of the system need builtins. Compare-and-swap always has it.
#pragma once

namespace __hipshot {
namespace nvptx {

#define __HIPSHOT_SYSTEM(Kind, Name)                                           \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE Type systemFetch(Tag<Operation::Kind>, Type *Address,       \
                                    Type Value) {                              \
    union {                                                                    \
      Type Whole;                                                              \
      int Narrow;                                                              \
      long long Wide;                                                          \
    } Bits = {Value};                                                          \
    if (sizeof(Type) == sizeof(int))                                           \
      Bits.Narrow = __nvvm_atom_sys_##Name##_gen_i(                            \
          reinterpret_cast<int *>(Address), Bits.Narrow);                      \
    else                                                                       \
      Bits.Wide = __nvvm_atom_sys_##Name##_gen_ll(                             \
          reinterpret_cast<long long *>(Address), Bits.Wide);                  \
    return Bits.Whole;                                                         \
  }
__HIPSHOT_SYSTEM(Add, add)
__HIPSHOT_SYSTEM(And, and)
__HIPSHOT_SYSTEM(Or, or)
__HIPSHOT_SYSTEM(Xor, xor)
__HIPSHOT_SYSTEM(Exchange, xchg)
#undef __HIPSHOT_SYSTEM

#define __HIPSHOT_SYSTEM(Kind, Type, Builtin)                                  \
  __HIPSHOT_DEVICE Type systemFetch(Tag<Operation::Kind>, Type *Address,       \
                                    Type Value) {                              \
    return Builtin(Address, Value);                                            \
  }
__HIPSHOT_SYSTEM(Add, float, __nvvm_atom_sys_add_gen_f)
__HIPSHOT_SYSTEM(Add, double, __nvvm_atom_sys_add_gen_d)
__HIPSHOT_SYSTEM(Inc, unsigned, __nvvm_atom_sys_inc_gen_ui)
__HIPSHOT_SYSTEM(Dec, unsigned, __nvvm_atom_sys_dec_gen_ui)
#undef __HIPSHOT_SYSTEM

template <Operation Kind, class Type>
__HIPSHOT_DEVICE Type extreme(Type x, Type y) {
  return (Kind == Operation::Min ? y < x : y > x) ? y : x;
}
template <Operation Kind> __HIPSHOT_DEVICE float extreme(float x, float y) {
  return Kind == Operation::Min ? __builtin_fminf(x, y) : __builtin_fmaxf(x, y);
}
template <Operation Kind> __HIPSHOT_DEVICE double extreme(double x, double y) {
  return Kind == Operation::Min ? __builtin_fmin(x, y) : __builtin_fmax(x, y);
}

template <class Type> __HIPSHOT_DEVICE unsigned long long wordOf(Type Value) {
  unsigned long long Bits = 0;
  __builtin_memcpy(&Bits, &Value, sizeof Value);
  return Bits;
}

/// Min and Max where there is no instruction. Most calls change nothing, and
/// those only load: a warp's loads of one address merge, and its swaps do not.
template <Scope Extent, Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetchExtreme(Type *Address, Type Value) {
  Type Seen;
  __scoped_atomic_load(Address, &Seen, __ATOMIC_RELAXED, Extent);
  for (;;) {
    Type Next = extreme<Kind>(Seen, Value);
    if (wordOf(Next) == wordOf(Seen) ||
        __scoped_atomic_compare_exchange(Address, &Seen, &Next, false,
                                         __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                         Extent))
      return Seen;
  }
}

/// How an operation is done. The system's builtins for Min and Max compare
/// every type as a signed integer, and none takes less than a word.
enum class Means { Portable, SystemBuiltin, ExtremeLoop };
template <Means> struct By {};

template <Scope Extent, Operation Kind, class Type> constexpr Means meansOf() {
  return sizeof(Type) < sizeof(int) ? Means::Portable
         : (Kind == Operation::Min || Kind == Operation::Max) &&
                 (Extent == SystemScope || __is_floating_point(Type))
             ? Means::ExtremeLoop
         : Extent == SystemScope ? Means::SystemBuiltin
                                 : Means::Portable;
}

template <Scope Extent, Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetch(By<Means::Portable>, Type *Address, Type Value) {
  return portable::fetch<Extent>(Tag<Kind>(), Address, Value);
}
template <Scope, Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetch(By<Means::SystemBuiltin>, Type *Address,
                            Type Value) {
  return systemFetch(Tag<Kind>(), Address, Value);
}
template <Scope Extent, Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetch(By<Means::ExtremeLoop>, Type *Address, Type Value) {
  return fetchExtreme<Extent, Kind>(Address, Value);
}

} // namespace nvptx

namespace target {

template <Scope Extent, Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetch(Tag<Kind>, Type *Address, Type Value) {
  return nvptx::fetch<Extent, Kind>(
      nvptx::By<nvptx::meansOf<Extent, Kind, Type>()>(), Address, Value);
}

template <Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetchSafely(Tag<Kind> Which, Type *Address, Type Value) {
  return target::fetch<DeviceScope>(Which, Address, Value);
}

template <Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetchUnsafely(Tag<Kind> Which, Type *Address,
                                    Type Value) {
  return target::fetchSafely(Which, Address, Value);
}

} // namespace target
} // namespace __hipshot
