// How the list of backends reaches this one.
#pragma once

#include "contract/Backend.h"

namespace hipshot {

Status openCudaDevices(BackendDevices &Result);

} // namespace hipshot
