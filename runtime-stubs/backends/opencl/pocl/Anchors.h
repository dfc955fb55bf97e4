// PoCL 7.1 cuts a kernel at its barriers, and runs each piece in a loop over
// the threads. They all share a private variable that only one piece names,
// even if a pointer into it outlives that piece.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hipshot::opencl::pocl {

/// Makes each function with a barrier name all its variables at its start and
/// at its returns, in volatile accesses that change nothing. Module is code
/// that splitSpirvImage gave.
std::vector<uint32_t> anchorPrivateVariables(std::span<const uint32_t> Module);

} // namespace hipshot::opencl::pocl
