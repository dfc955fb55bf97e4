// The text of a report.
#pragma once

#include "abi/SiteTable.h"
#include "abi/SpirvChecks.h"

#include <map>

namespace hipshot::checker {

/// Those of the modules that are loaded.
using Tables = std::map<const ModuleHeader *, const SiteTable *>;

/// Whole lines. Found's module is among Loaded.
std::string describe(const Report &Found, const Tables &Loaded);

/// The same for all reports of one problem at one place in the source, into
/// whichever kernels it was inlined.
std::string identify(const Report &Found, const Tables &Loaded);

} // namespace hipshot::checker
