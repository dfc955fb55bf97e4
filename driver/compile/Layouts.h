#pragma once

#include "llvm/ADT/StringRef.h"

namespace hipshot::driver {

/// Compares the argument layouts that the plugin listed for the host and for a
/// target, and fails at the first kernel where they differ.
void checkLayouts(llvm::StringRef HostFile, llvm::StringRef DeviceFile,
                  llvm::StringRef TargetName);

} // namespace hipshot::driver
