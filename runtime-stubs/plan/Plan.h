// Applies the optimiser to commands.
#pragma once

#include "contract/Commands.h"
#include "plan/Optimiser.h"

#include <span>

namespace hipshot {

struct Plan {
  static constexpr uint32_t NoStep = UINT32_MAX;

  std::vector<GraphStep> Steps;
  /// Where each of the original steps went.
  std::vector<uint32_t> StepOf;
};

/// Returns steps with the same effect as Written. Effects holds effectsOf()
/// each of them.
Plan optimiseSteps(std::span<const GraphStep> Written,
                   std::vector<optimiser::Node> Effects);

/// Leaves out only what is empty.
Plan keepSteps(std::span<const GraphStep> Written);

} // namespace hipshot
