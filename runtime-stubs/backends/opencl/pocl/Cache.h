// PoCL writes all its files under one folder. When it cannot, it reports only
// that it has no device, or that a kernel did not compile.
#pragma once

#include <optional>
#include <string>

namespace hipshot::opencl::pocl {

/// Call after such a failure. Gives "cause; remedy" if that folder is full or
/// cannot be written.
std::optional<std::string> findCacheProblem();

} // namespace hipshot::opencl::pocl
