#pragma once

#include <optional>
#include <string>

namespace hipshot::opencl::pocl {

/// The stack of each thread that a CPU driver starts.
inline constexpr size_t ThreadStackBytes = size_t{256} << 20;

/// Says why, and what to do, if the process may not map all that PoCL needs.
/// PoCL itself would abort the program.
std::optional<std::string> findAddressSpaceProblem();

} // namespace hipshot::opencl::pocl
