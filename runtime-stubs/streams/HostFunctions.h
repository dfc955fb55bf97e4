// The form in which a backend is given the program's host functions: through
// runHostFunction, so that an exit from one is noticed. Thread-safe.
#pragma once

#include "contract/Commands.h"

namespace hipshot {

/// For a call that runs once. The result's Data is a HostCall, which that run
/// deletes.
HostCall wrapForOneRun(const HostCall &Call);

/// For a graph's node. No one knows when that has run for the last time, so
/// each different call is kept for good.
HostCall wrapForGraph(const HostCall &Call);

} // namespace hipshot
