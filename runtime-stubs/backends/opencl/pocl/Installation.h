// Finds the PoCL that comes with Hipshot, which serves when there is no GPU.
#pragma once

#include <string>

namespace hipshot::opencl::pocl {

/// The folder that it is installed in, or empty.
std::string findRoot();

std::string libraryIn(const std::string &Root);

} // namespace hipshot::opencl::pocl
