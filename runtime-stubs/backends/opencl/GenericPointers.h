// Mesa's rusticl has no generic address space. It accepts a module that uses
// one, and takes any pointer whose origin it cannot see for a global one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hipshot::opencl {

/// Makes each generic pointer a global one, whose top bits tell if it stands
/// for private or local memory. Accesses test them only for the kinds of memory
/// whose addresses the module converts. Module is code that splitSpirvImage
/// gave.
std::vector<uint32_t> removeGenericPointers(std::span<const uint32_t> Module);

} // namespace hipshot::opencl
