// How the list of backends reaches this one.
#pragma once

#include "contract/Backend.h"

namespace hipshot {

Status openHipDevices(BackendDevices &Result);
void preloadHipDriver();

} // namespace hipshot
