// Says which kernel crashed the process, on PoCL's CPU device (docs/faults.md).
#pragma once

#include <string>

namespace hipshot::opencl {

class Device;

/// Call before an entry point's first launch, from any thread. Title is its
/// kernel as the source spells it.
void watchForFaults(Device &Owner, const std::string &EntryPoint,
                    const std::string &Title);

} // namespace hipshot::opencl
