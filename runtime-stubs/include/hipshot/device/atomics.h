// atomicAdd and its kin. All are relaxed, and return the earlier value. Each
// also has a form for the block (_block) and for the whole system (_system).
#pragma once

#include <hipshot/device/target.h>

#define __HIPSHOT_FETCH(Extent, Kind, Operand)                                 \
  __hipshot::target::fetch<__hipshot::Extent>(                                 \
      __hipshot::Tag<__hipshot::Operation::Kind>(), Address, Operand)

// Device scope has an overload for each type, so that a user's template of the
// same name can build on them.
#define __HIPSHOT_OVERLOAD(Type, Name, Kind, Operand)                          \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Type Name(Type *Address, Type Value) {   \
    return __HIPSHOT_FETCH(DeviceScope, Kind, Operand);                        \
  }
#define __HIPSHOT_SCOPED(Name, Kind, Operand, Extent)                          \
  template <class Type>                                                        \
  __HIPSHOT_DEVICE Type Name(Type *Address,                                    \
                             __hipshot::Converted<Type> Value) {               \
    return __HIPSHOT_FETCH(Extent, Kind, Operand);                             \
  }
#define __HIPSHOT_ATOMIC(Types, Name, Kind, Operand)                           \
  Types(__HIPSHOT_OVERLOAD, Name, Kind, Operand)                               \
      __HIPSHOT_SCOPED(Name##_block, Kind, Operand, BlockScope)                \
          __HIPSHOT_SCOPED(Name##_system, Kind, Operand, SystemScope)

// clang-format off
#define __HIPSHOT_UNSIGNED(Define, ...) Define(unsigned, __VA_ARGS__)
#define __HIPSHOT_INTEGERS(Define, ...)                                        \
  Define(int, __VA_ARGS__) Define(unsigned, __VA_ARGS__)                       \
  Define(long, __VA_ARGS__) Define(unsigned long, __VA_ARGS__)                 \
  Define(long long, __VA_ARGS__) Define(unsigned long long, __VA_ARGS__)
#define __HIPSHOT_REALS(Define, ...)                                           \
  Define(float, __VA_ARGS__) Define(double, __VA_ARGS__)
#define __HIPSHOT_NUMBERS(...)                                                 \
  __HIPSHOT_INTEGERS(__VA_ARGS__) __HIPSHOT_REALS(__VA_ARGS__)
// clang-format on

__HIPSHOT_ATOMIC(__HIPSHOT_NUMBERS, atomicAdd, Add, Value)
__HIPSHOT_ATOMIC(__HIPSHOT_NUMBERS, atomicSub, Add, -Value)
__HIPSHOT_ATOMIC(__HIPSHOT_NUMBERS, atomicMin, Min, Value)
__HIPSHOT_ATOMIC(__HIPSHOT_NUMBERS, atomicMax, Max, Value)
__HIPSHOT_ATOMIC(__HIPSHOT_NUMBERS, atomicExch, Exchange, Value)
__HIPSHOT_ATOMIC(__HIPSHOT_INTEGERS, atomicAnd, And, Value)
__HIPSHOT_ATOMIC(__HIPSHOT_INTEGERS, atomicOr, Or, Value)
__HIPSHOT_ATOMIC(__HIPSHOT_INTEGERS, atomicXor, Xor, Value)
__HIPSHOT_ATOMIC(__HIPSHOT_UNSIGNED, atomicInc, Inc, Value)
__HIPSHOT_ATOMIC(__HIPSHOT_UNSIGNED, atomicDec, Dec, Value)

// AMD's names for choosing between an instruction and a loop.
#define __HIPSHOT_CHOSEN(Type, Name, Kind, Function)                           \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Type Name(Type *Address, Type Value) {   \
    return __hipshot::target::Function(                                        \
        __hipshot::Tag<__hipshot::Operation::Kind>(), Address, Value);         \
  }
__HIPSHOT_REALS(__HIPSHOT_CHOSEN, unsafeAtomicAdd, Add, fetchUnsafely)
__HIPSHOT_REALS(__HIPSHOT_CHOSEN, unsafeAtomicMin, Min, fetchUnsafely)
__HIPSHOT_REALS(__HIPSHOT_CHOSEN, unsafeAtomicMax, Max, fetchUnsafely)
__HIPSHOT_REALS(__HIPSHOT_CHOSEN, safeAtomicAdd, Add, fetchSafely)
__HIPSHOT_REALS(__HIPSHOT_CHOSEN, safeAtomicMin, Min, fetchSafely)
__HIPSHOT_REALS(__HIPSHOT_CHOSEN, safeAtomicMax, Max, fetchSafely)
__HIPSHOT_CHOSEN(float, atomicAddNoRet, Add, fetchUnsafely)
#undef __HIPSHOT_CHOSEN

#define __HIPSHOT_CAS(Type, Name, Extent)                                      \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Type Name(Type *Address, Type Expected,  \
                                                Type Desired) {                \
    return __hipshot::target::compareAndSwap<__hipshot::Extent>(               \
        Address, Expected, Desired);                                           \
  }
__HIPSHOT_NUMBERS(__HIPSHOT_CAS, atomicCAS, DeviceScope)
__HIPSHOT_NUMBERS(__HIPSHOT_CAS, atomicCAS_block, BlockScope)
__HIPSHOT_NUMBERS(__HIPSHOT_CAS, atomicCAS_system, SystemScope)
__HIPSHOT_CAS(unsigned short, atomicCAS, DeviceScope)

#undef __HIPSHOT_CAS
#undef __HIPSHOT_NUMBERS
#undef __HIPSHOT_REALS
#undef __HIPSHOT_INTEGERS
#undef __HIPSHOT_UNSIGNED
#undef __HIPSHOT_ATOMIC
#undef __HIPSHOT_SCOPED
#undef __HIPSHOT_OVERLOAD
#undef __HIPSHOT_FETCH
