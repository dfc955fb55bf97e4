// What rocPRIM must be told about a processor that it does not know. Its
// config.hpp includes hip_runtime.h before it chooses, and that includes this.
#if defined(ROCPRIM_CONFIG_HPP_) && !defined(ROCPRIM_TARGET_UKNOWN)

// Its 128-bit atomics are AMD's assembly. The host lays out their storage, so
// every pass must do without them. The spelling is rocPRIM's.
#define ROCPRIM_TARGET_UKNOWN 1

// Clang 22 would call every hipCUB algorithm's TempStorage deprecated.
#if !defined(ROCPRIM_NO_DEPRECATION_WARNINGS)
#define ROCPRIM_NO_DEPRECATION_WARNINGS
#endif

// It refuses to compile unless it knows the processor's family.
#if defined(__HIP_DEVICE_COMPILE__) && defined(__gfx950__)
#define __gfx9_4_generic__ 1
#elif defined(__HIP_DEVICE_COMPILE__) && !defined(__AMDGCN__)
#define __gfx10_1_generic__ 1
#if !defined(ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS)
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#endif
#if !defined(ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS)
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif
#endif

#endif
