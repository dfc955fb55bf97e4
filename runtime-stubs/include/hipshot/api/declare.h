// How the host API's functions are declared.
#pragma once

#ifdef __cplusplus
#define HIPSHOT_EXTERN_C extern "C"
#define HIPSHOT_DEFAULT(value) = value
#else
#define HIPSHOT_EXTERN_C extern
#define HIPSHOT_DEFAULT(value)
#endif

// The symbols differ from AMD's, so that a library linked to libamdhip64 still
// reaches it from inside a Hipshot program.
#define HIPSHOT_SYMBOL(name)                                                   \
  __asm__("hipshot_" name) __attribute__((visibility("default")))

/// Makes it an error to generate a call of the function.
#define HIPSHOT_LACKS(feature)                                                 \
  __attribute__((__error__("Hipshot does not support " feature)))

/// Declares `hipError_t name(...)`. The parentheses keep a program's own macro
/// of that name from expanding.
#define HIPSHOT_API(name, ...)                                                 \
  HIPSHOT_EXTERN_C hipError_t(name)(__VA_ARGS__) HIPSHOT_SYMBOL(#name)

/// Likewise, for a function that may use the default stream.
#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#define HIPSHOT_STREAM_API(name, ...)                                          \
  HIPSHOT_EXTERN_C hipError_t(name)(__VA_ARGS__) HIPSHOT_SYMBOL(#name "_spt")
#else
#define HIPSHOT_STREAM_API HIPSHOT_API
#endif
