// Says which kernel crashed the process, on PoCL's CPU device (docs/faults.md).
#pragma once

#include "backends/opencl/Services.h"

#include <string>

namespace hipshot::opencl {

/// Call before an entry point's first launch, from any thread. Title is its
/// kernel as the source spells it, and Support holds the device's output.
void watchForFaults(cl_context Context, cl_device_id Id, Services &Support,
                    const std::string &EntryPoint, const std::string &Title);

} // namespace hipshot::opencl
