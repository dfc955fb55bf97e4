#pragma once

#include "core/DeviceInfo.h"
#include "core/Status.h"

namespace hipshot::cuda {

/// Needs no context.
Status describeDevice(int Device, DeviceInfo &Info);

} // namespace hipshot::cuda
