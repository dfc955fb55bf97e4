#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace hipshot::opencl {

/// Sizes the stacks of a module's recursive kernels (abi/SpirvServices.h) for
/// this value of hipLimitStackSize. Returns whether it has any.
bool sizeStacks(std::vector<uint32_t> &Code, size_t Limit);

} // namespace hipshot::opencl
