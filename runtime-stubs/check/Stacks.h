// Where the host's code made a call. Thread-safe.
#pragma once

#include "abi/SiteTable.h"

namespace hipshot::checker {

/// Return addresses, from the innermost.
using CallStack = std::vector<void *>;

CallStack captureStack();

/// The program's own calls in Calls, each as "FILE:LINE in FUNCTION". It runs
/// addr2line, and gives offsets into files where that finds no line.
std::vector<std::string> describeStack(const CallStack &Calls,
                                       const SiteTable &Table);

} // namespace hipshot::checker
