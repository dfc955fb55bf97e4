#include "support/Demangle.h"

#include <cstdlib>
#include <memory>

#include <cxxabi.h>

namespace hipshot {

std::string demangle(const std::string &Name) {
  // A plain name such as "f" would be read as a type.
  if (!Name.starts_with("_Z"))
    return Name;
  std::unique_ptr<char, decltype(&std::free)> Text(
      abi::__cxa_demangle(Name.c_str(), nullptr, nullptr, nullptr), &std::free);
  return Text ? Text.get() : Name;
}

} // namespace hipshot
