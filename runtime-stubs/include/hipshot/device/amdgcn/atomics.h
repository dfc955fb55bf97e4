// Atomics on AMD GPUs, as HIP 7 has them. Clang assumes that an atomic's memory
// is the GPU's own, and picks instructions that are not atomic over PCIe. Told
// otherwise, it makes a compare-and-swap loop where the processor needs one.
#pragma once

namespace __hipshot {
namespace amdgcn {

#define __HIPSHOT_FETCH(Name, Options, Kind, Builtin)                          \
  template <Scope Extent, class Type>                                          \
  __HIPSHOT_DEVICE Type Name(Tag<Operation::Kind>, Type *Address,              \
                             Type Value) {                                     \
    [[clang::atomic Options]] {                                                \
      return __scoped_atomic_fetch_##Builtin(Address, Value, __ATOMIC_RELAXED, \
                                             Extent);                          \
    }                                                                          \
  }
#define __HIPSHOT_ANYWHERE(...)                                                \
  __HIPSHOT_FETCH(fetchAnywhere, (fine_grained_memory, remote_memory),         \
                  __VA_ARGS__)
#define __HIPSHOT_BOTH(...)                                                    \
  __HIPSHOT_ANYWHERE(__VA_ARGS__)                                              \
  __HIPSHOT_FETCH(fetchNearby, (ignore_denormal_mode), __VA_ARGS__)
__HIPSHOT_BOTH(Add, add)
__HIPSHOT_BOTH(Min, min)
__HIPSHOT_BOTH(Max, max)
__HIPSHOT_ANYWHERE(And, and)
__HIPSHOT_ANYWHERE(Or, or)
__HIPSHOT_ANYWHERE(Xor, xor)
__HIPSHOT_ANYWHERE(Inc, uinc)
__HIPSHOT_ANYWHERE(Dec, udec)
#undef __HIPSHOT_BOTH
#undef __HIPSHOT_ANYWHERE
#undef __HIPSHOT_FETCH

template <Scope Extent, class Type>
__HIPSHOT_DEVICE Type fetchAnywhere(Tag<Operation::Exchange>, Type *Address,
                                    Type Value) {
  Type Before;
  [[clang::atomic(fine_grained_memory, remote_memory)]] {
    __scoped_atomic_exchange(Address, &Value, &Before, __ATOMIC_RELAXED,
                             Extent);
  }
  return Before;
}

#if defined(__AMDGCN_UNSAFE_FP_ATOMICS__)
constexpr bool AreRealsUnsafe = true;
#else
constexpr bool AreRealsUnsafe = false;
#endif

} // namespace amdgcn

namespace target {

template <Scope Extent, Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetch(Tag<Kind> Which, Type *Address, Type Value) {
  return Extent == SystemScope ||
                 (__is_floating_point(Type) && Kind != Operation::Exchange &&
                  !amdgcn::AreRealsUnsafe)
             ? amdgcn::fetchAnywhere<Extent>(Which, Address, Value)
             : portable::fetch<Extent>(Which, Address, Value);
}

template <Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetchSafely(Tag<Kind> Which, Type *Address, Type Value) {
  return amdgcn::fetchAnywhere<DeviceScope>(Which, Address, Value);
}

template <Operation Kind, class Type>
__HIPSHOT_DEVICE Type fetchUnsafely(Tag<Kind> Which, Type *Address,
                                    Type Value) {
  return amdgcn::fetchNearby<DeviceScope>(Which, Address, Value);
}

} // namespace target
} // namespace __hipshot
