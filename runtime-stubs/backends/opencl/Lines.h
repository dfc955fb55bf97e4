#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hipshot::opencl {

/// The module without the source lines and scopes that -g adds.
std::vector<uint32_t> removeLines(std::span<const uint32_t> Module);

} // namespace hipshot::opencl
