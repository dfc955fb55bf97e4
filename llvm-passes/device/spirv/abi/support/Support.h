// The support library is device code that the ABI passes call. It is compiled
// to bitcode when Hipshot is built, and linked into modules that need it.
#pragma once

#define DEVICE __attribute__((device))
#define SHARED __attribute__((shared))
#define SUPPORT extern "C" DEVICE
/// Its callers share one copy of it.
#define COLD_SUPPORT SUPPORT __attribute__((cold))
