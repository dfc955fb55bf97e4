#pragma once

#include <optional>
#include <string>

namespace hipshot {

/// The name of a kernel or variable as its source spells it, from its symbol in
/// a device image (docs/formats.md). An ASCII name may look like the escaped
/// form of another, and a kernel's ArgumentCount helps to tell which it is.
std::string demangle(const std::string &Name,
                     std::optional<size_t> ArgumentCount = std::nullopt);

} // namespace hipshot
