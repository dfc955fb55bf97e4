// The PoCL that comes with Hipshot, which serves when there is no GPU.
#pragma once

#include "backends/opencl/Api.h"

#include <string>

namespace hipshot::opencl {

/// The folder that it is installed in, or empty.
std::string findPoclRoot();

std::string poclLibrary(const std::string &Root);

/// Makes the PoCL that was loaded from Root use the files there, wherever it
/// was first installed. Call this before anything in Library.
void relocatePocl(void *Library, const std::string &Root);

bool isPocl(cl_device_id Device);

/// Switches off what is known to miscompile in the PoCL that Device is of.
void avoidPoclFaults(cl_device_id Device);

} // namespace hipshot::opencl
