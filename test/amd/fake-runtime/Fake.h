// A TEST DOUBLE for AMD's libamdhip64, with two imaginary gfx950 devices. It
// prints each call that changes anything, and does copies, fills and host calls
// at once in host memory. It runs no kernel. For one thread only.
#pragma once

#include <hipshot/api/declare.h>

// Hipshot's declarations, under AMD's own symbols.
#undef HIPSHOT_SYMBOL
#define HIPSHOT_SYMBOL(Name)
#include <hip/hip_runtime_api.h>

HIPSHOT_API(hipGetDevicePropertiesR0600, hipDeviceProp_t *, int);

/// Streams and events are numbered from 1, in order of creation.
struct ihipStream_t {
  int Number;
};

struct ihipEvent_t {
  int Number;
};

namespace fake {

/// Prints "fake[DEVICE]: " and a line, and gives success.
[[gnu::format(printf, 1, 2)]] hipError_t record(const char *Format, ...);

/// Sets the last error too.
hipError_t fail(hipError_t Code);

/// HIP 7 follows a stream's handle without looking it up, so a stale one ends
/// the process here.
int numberOf(hipStream_t Stream);

} // namespace fake
