#pragma once

#include "contract/DeviceInfo.h"
#include "support/Status.h"

namespace hipshot::cuda {

/// Needs no context.
Status describeDevice(int Device, DeviceInfo &Info);

} // namespace hipshot::cuda
