// AMD's builtins for fences, atomics and address spaces. Their scopes are
// strings, which the optimiser folds away.
#pragma once

#include <hipshot/device/amd_builtins/define.h>

namespace __hipshot {

/// Each name may end in "-one-as". The system's is otherwise empty.
__HIPSHOT_DEVICE Scope scopeNamed(const char *Name) {
  if (Name[0] == 'w' || Name[0] == 's') // workgroup, wavefront, singlethread
    return BlockScope;
  return Name[0] == 'a' || Name[0] == 'c' ? DeviceScope // agent, cluster
                                          : SystemScope;
}

__HIPSHOT_YIELDING __HIPSHOT_DEVICE void fenceOver(Scope Extent) {
  if (Extent == BlockScope)
    target::fence<BlockScope>();
  else if (Extent == DeviceScope)
    target::fence<DeviceScope>();
  else
    target::fence<SystemScope>();
}

template <Operation Kind, Scope Extent>
__HIPSHOT_DEVICE unsigned wrapAround(unsigned *Address, unsigned Limit) {
  return target::fetch<Extent>(Tag<Kind>(), Address, Limit);
}

/// No target has an instruction for 64 bits.
template <Operation Kind, Scope Extent>
__HIPSHOT_DEVICE unsigned long wrapAround(unsigned long *Address,
                                          unsigned long Limit) {
  return portable::fetch<Extent>(Tag<Kind>(), Address, Limit);
}

template <Operation Kind, class Integer>
__HIPSHOT_DEVICE Integer wrapAround(volatile Integer *Cell, Integer Limit,
                                    unsigned Order, Scope Extent) {
  auto *Address = const_cast<Integer *>(Cell);
  if (Order >= __ATOMIC_RELEASE)
    fenceOver(Extent);
  Integer Before =
      Extent == BlockScope    ? wrapAround<Kind, BlockScope>(Address, Limit)
      : Extent == DeviceScope ? wrapAround<Kind, DeviceScope>(Address, Limit)
                              : wrapAround<Kind, SystemScope>(Address, Limit);
  if (Order != __ATOMIC_RELAXED && Order != __ATOMIC_RELEASE)
    fenceOver(Extent);
  return Before;
}

} // namespace __hipshot

/// Any further strings narrow it to some address spaces. This orders them all.
template <class... Spaces>
__HIPSHOT_DEVICE void __builtin_amdgcn_fence(unsigned Order, const char *Name,
                                             Spaces...) {
  if (Name[0] == 's') // singlethread
    return;
  if (Name[0] != 'w' || Name[1] != 'a')
    __hipshot::fenceOver(__hipshot::scopeNamed(Name));
  // Within a wavefront, the barrier at the acquire does the release's work too.
  else if (Order != __ATOMIC_RELEASE)
    __hipshot::target::activeBarrier();
}

/// As with 32 lanes on AMD, it does not wait for stores to reach other blocks.
__HIPSHOT_AMD_BUILTIN(void, s_waitcnt)(int /*Counts*/) {
  __hipshot::fenceOver(__hipshot::BlockScope);
}

#define __HIPSHOT_WRAPPING(Integer, Name, Kind)                                \
  __HIPSHOT_AMD_BUILTIN(Integer, Name)(volatile Integer * Address,             \
                                       Integer Limit, unsigned Order,          \
                                       const char *ScopeName) {                \
    return __hipshot::wrapAround<__hipshot::Operation::Kind>(                  \
        Address, Limit, Order, __hipshot::scopeNamed(ScopeName));              \
  }
__HIPSHOT_WRAPPING(unsigned, atomic_inc32, Inc)
__HIPSHOT_WRAPPING(unsigned, atomic_dec32, Dec)
__HIPSHOT_WRAPPING(unsigned long, atomic_inc64, Inc)
__HIPSHOT_WRAPPING(unsigned long, atomic_dec64, Dec)
#undef __HIPSHOT_WRAPPING

// Programs name address space 0 for AMD's sake, and Clang keeps it apart.
#define __HIPSHOT_SPACE_TEST(Name, Primitive)                                  \
  template <class Pointer>                                                     \
  __HIPSHOT_DEVICE bool __builtin_amdgcn_##Name(Pointer Address) {             \
    return __hipshot::target::Primitive((const void *)Address);                \
  }
__HIPSHOT_SPACE_TEST(is_shared, isShared)
__HIPSHOT_SPACE_TEST(is_private, isPrivate)
#undef __HIPSHOT_SPACE_TEST
