// Only the driver knows what an entry point finally costs in registers and
// stack. So the last word on a specialised variant is had when it is loaded.
#pragma once

#include "code/EntryPoint.h"

namespace hipshot {

/// Why Variant may be slower than Fallback, which would run in its place, in
/// words for the user. Empty if nothing suggests so.
std::string_view findExcessCost(const EntryPoint &Variant,
                                const EntryPoint &Fallback);

} // namespace hipshot
