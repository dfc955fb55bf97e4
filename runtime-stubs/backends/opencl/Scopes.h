#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hipshot::opencl {

/// Narrows the atomics and fences of the whole system to the device, for a
/// driver that has no wider scope. Module is code that splitSpirvImage gave.
std::vector<uint32_t> narrowSystemScope(std::span<const uint32_t> Module);

} // namespace hipshot::opencl
