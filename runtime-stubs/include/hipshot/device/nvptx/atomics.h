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

/// Min and Max, whose builtins compare every type as a signed integer.
template <Operation Kind, class Type>
__HIPSHOT_DEVICE Type systemFetch(Tag<Kind>, Type *Address, Type Value) {
  Type Seen = Value;
  for (;;) {
    bool Replace = Kind == Operation::Min ? Value < Seen : Value > Seen;
    Type Next = Replace || Seen != Seen ? Value : Seen;
    if (__scoped_atomic_compare_exchange(Address, &Seen, &Next, false,
                                         __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                         SystemScope))
      return Seen;
  }
}

} // namespace nvptx

namespace target {

template <Scope Extent, Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetch(Tag<Kind> Which, Type *Address, Type Value) {
  return Extent == SystemScope ? nvptx::systemFetch(Which, Address, Value)
                               : portable::fetch<Extent>(Which, Address, Value);
}

} // namespace target
} // namespace __hipshot
