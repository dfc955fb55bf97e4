#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <hipshot/api/extensions.h>
#include <hipshot/interop.h>
#include <hipshot/profiler.h>
