// A STAND-IN for the OpenCL drivers of GPUs. It changes the functions of the
// CPU driver in FAKE_OPENCL_BASE, so that kernels do run, but under the limits
// of the device that FAKE_OPENCL_MODEL names.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <string_view>

namespace fake {

struct Model {
  std::string_view Name;
  cl_device_type Type;
  cl_uint Vendor;
  /// Any other has only buffers, with no generic pointers and no system scope.
  bool HasUnifiedMemory;
  bool HasDoubles, HasLongAtomics;
  size_t MostParameterBytes;
};

inline constexpr cl_ulong MostUsualBytes = (cl_ulong{4} << 30) - 4096;
inline constexpr cl_ulong MostLocalBytes = 64 << 10;
inline constexpr cl_uint Intel = 0x8086;

extern Model Chosen;
/// The base driver's own functions.
extern cl_icd_dispatch Base;

/// Says why a call is refused, and gives Code.
cl_int refuse(cl_int Code, const char *Why);

void limitPrograms(cl_icd_dispatch &Table);
void replaceUnifiedMemory(cl_icd_dispatch &Table, cl_platform_id Platform);

} // namespace fake
