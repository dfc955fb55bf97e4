// Prints what kernels report, and turns it into errors and an exit status.
// Thread-safe.
#pragma once

#include "abi/SiteTable.h"
#include "check/Process.h"
#include "support/Status.h"

namespace hipshot::checker {

/// Table outlives the removal, which first prints what is pending.
void addReporter(const ModuleHeader &Module, const SiteTable &Table);
void removeReporter(const ModuleHeader &Module);

/// From now on a report appears soon, even if its kernel never ends.
void watchForReports();

/// Ends a wait. Fails if a kernel has made an error since the last one.
Status takeFailure();

} // namespace hipshot::checker
