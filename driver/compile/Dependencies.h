#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace hipshot::driver {

/// Returns one Make rule with the prerequisites of all the rules in Files,
/// which share a target. A header may be read for only one device.
std::string mergeDependencies(llvm::ArrayRef<std::string> Files,
                              bool PhonyRules);

/// The paths that the rule in File depends on, without Make's escapes.
std::vector<std::string> readPrerequisites(llvm::StringRef File);

} // namespace hipshot::driver
