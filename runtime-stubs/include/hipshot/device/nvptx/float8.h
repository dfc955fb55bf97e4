// From sm_89 on, NVIDIA's GPUs convert the two OCP formats.
#pragma once

#if __has_builtin(__nvvm_ff_to_e4m3x2_rn)
namespace __hipshot {

// The instruction always saturates, and takes the high byte's value first.
#define __HIPSHOT_NATIVE_FLOAT8(Kind, Name)                                    \
  template <> struct Float8Format<Kind> : SoftwareFloat8<Kind> {               \
    static __HIPSHOT_HOST_DEVICE float2 loadTwo(unsigned short Bits) {         \
      auto Halves = __nvvm_##Name##x2_to_f16x2_rn(Bits);                       \
      return float2(float(Halves[0]), float(Halves[1]));                       \
    }                                                                          \
    template <class Type>                                                      \
    static __HIPSHOT_HOST_DEVICE unsigned short storeTwo(Type x, Type y,       \
                                                         bool Saturate) {      \
      return Saturate && sizeof(Type) == 4                                     \
                 ? __nvvm_ff_to_##Name##x2_rn(y, x)                            \
                 : SoftwareFloat8<Kind>::storeTwo(x, y, Saturate);             \
    }                                                                          \
  };
__HIPSHOT_NATIVE_FLOAT8(__HIP_E4M3, e4m3)
__HIPSHOT_NATIVE_FLOAT8(__HIP_E5M2, e5m2)
#undef __HIPSHOT_NATIVE_FLOAT8

} // namespace __hipshot
#endif
