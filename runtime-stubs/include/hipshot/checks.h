// What -fhipshot-check adds to a program's host code (docs/debugging.md).
#pragma once

/// From now on the runtime notes where memory is allocated and freed. Kinds
/// are the checks that the caller's kernels were built with.
extern "C" __attribute__((visibility("default"))) void
hipshotRequestChecks(unsigned Kinds);

#if defined(__HIPSHOT_CHECK__) && !defined(__HIP_DEVICE_COMPILE__)
// Before the constructors of the program's variables, which may allocate.
__attribute__((constructor(101))) static void __hipshot_request_checks() {
  hipshotRequestChecks(__HIPSHOT_CHECK__);
}
#endif
