#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace hipshot::driver {

/// Returns one Make rule with the prerequisites of all the rules in Files,
/// which share a target. A header may be read for only one device.
std::string mergeDependencies(llvm::ArrayRef<std::string> Files,
                              bool PhonyRules);

} // namespace hipshot::driver
