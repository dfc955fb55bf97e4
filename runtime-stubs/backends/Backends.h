#pragma once

#include "contract/Backend.h"

namespace hipshot {

/// In order of preference.
std::span<const Backend> backends();

} // namespace hipshot
