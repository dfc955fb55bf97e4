// The parts of the C library, other than math, that device code may call.
#pragma once

#include <hipshot/device/target.h>

// Clang or a lowering pass turns each call into the target's own protocol.
extern "C" __device__ int printf(const char *Format, ...);

static __HIPSHOT_DEVICE void *malloc(__SIZE_TYPE__ Size) {
  return __hipshot::target::allocate(Size);
}

static __HIPSHOT_DEVICE void free(void *Address) {
  __hipshot::target::release(Address);
}

static __HIPSHOT_DEVICE void *memcpy(void *To, const void *From,
                                     __SIZE_TYPE__ Size) {
  return __builtin_memcpy(To, From, Size);
}

static __HIPSHOT_DEVICE void *memmove(void *To, const void *From,
                                      __SIZE_TYPE__ Size) {
  return __builtin_memmove(To, From, Size);
}

static __HIPSHOT_DEVICE void *memset(void *To, int Byte, __SIZE_TYPE__ Size) {
  return __builtin_memset(To, Byte, Size);
}

/// What the C library's assert macro calls.
static __HIPSHOT_DEVICE void __assert_fail(const char *Expression,
                                           const char *File, unsigned Line,
                                           const char *Function) {
  __hipshot::target::failAssertion(Expression, File, Line, Function);
}

static __HIPSHOT_DEVICE void abort() { __hipshot::target::trap(); }

static __HIPSHOT_DEVICE long clock() { return __hipshot::target::cycleCount(); }

__HIPSHOT_DEVICE long long clock64() { return __hipshot::target::cycleCount(); }

__HIPSHOT_YIELDING __HIPSHOT_DEVICE long long __clock() { return clock64(); }

__HIPSHOT_YIELDING __HIPSHOT_DEVICE long long __clock64() { return clock64(); }

__HIPSHOT_DEVICE long long wall_clock64() {
  return __hipshot::target::wallClock();
}
