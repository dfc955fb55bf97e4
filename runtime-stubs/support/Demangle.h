#pragma once

#include <string>

namespace hipshot {

/// The name of a kernel or variable as its source spells it.
std::string demangle(const std::string &Name);

} // namespace hipshot
