// Names a full disk as the cause of a failure. The tools would each report it
// in their own way, some as a crash and some not at all.
#pragma once

#include "support/Process.h"

#include "llvm/ADT/StringRef.h"

#include <system_error>

namespace hipshot::driver {

/// The message for a failed write, with a remedy where there is one.
std::string cannotWrite(llvm::StringRef Path, std::error_code Code);

/// The index of the word after Tool's last -o.
std::optional<size_t> findOutput(const Command &Tool);

/// Whether Tool would leave half an output and report success.
bool ignoresFailedWrites(const Command &Tool);

/// A message from cannotWrite, if Tool failed for want of space. What the
/// tool left half written is then removed at exit.
std::optional<std::string> findLackOfSpace(const Command &Tool,
                                           llvm::StringRef Messages);

} // namespace hipshot::driver
