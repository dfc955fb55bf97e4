// Which backend, and which of its devices, the process uses.
#pragma once

#include "core/Backend.h"

namespace hipshot {

/// Takes the backend named by HIPSHOT_BACKEND, or else the first that runs the
/// most of the registered images. Devices are those in HIP_VISIBLE_DEVICES.
Status chooseBackend(const Backend *&Chosen, BackendDevices &Devices);

} // namespace hipshot
