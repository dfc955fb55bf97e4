#pragma once

#include "contract/Commands.h"
#include "plan/Optimiser.h"

namespace hipshot {

/// What Work reads and writes, as a node without edges. Holds while
/// allocationEpoch() stays the same.
optimiser::Node effectsOf(const Command &Work);

} // namespace hipshot
