#pragma once

#include "llvm/ADT/StringRef.h"

namespace hipshot::driver {

/// Prints a tool's standard error, less the diagnostics that an earlier tool
/// gave: the host and every target compile the same source.
void printNewDiagnostics(llvm::StringRef Text);

} // namespace hipshot::driver
