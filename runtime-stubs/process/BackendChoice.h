// Which backend, and which of its devices, the process uses.
#pragma once

#include "contract/Backend.h"

namespace hipshot {

class Image;

/// Calls Backend::Preload for each backend that may come to run Code.
void preloadDrivers(const Image &Code);

/// Finds those of a backend's devices that are in HIP_VISIBLE_DEVICES.
Status openBackend(const Backend &Candidate, BackendDevices &Devices);

/// Opens the backend named by HIPSHOT_BACKEND, or else the first that runs the
/// most of the registered images.
Status chooseBackend(const Backend *&Chosen, BackendDevices &Devices);

} // namespace hipshot
