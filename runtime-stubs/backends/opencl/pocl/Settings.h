// Switches off what is known to make PoCL compute wrong results, and lets it
// use whole vector registers.
#pragma once

#include "backends/opencl/pocl/Release.h"

namespace hipshot::opencl::pocl {

/// Adds PoCL's variables to the environment, unless the user has set them.
void addSettings(Release Loaded);

/// Sets an option in the LLVM of the PoCL whose code holds this address.
void setLlvmOptions(const void *InPocl);

} // namespace hipshot::opencl::pocl
