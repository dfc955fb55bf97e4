#pragma once

#include <cstdlib>
#include <string_view>

namespace hipshot {

/// Empty if the variable is not set.
inline std::string_view environment(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

} // namespace hipshot
