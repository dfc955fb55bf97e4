#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <hipshot/api/extensions.h>
#include <hipshot/interop.h>
#include <hipshot/profiler.h>

// C programs get this with the header, as with AMD's.
extern bool HasBool;
