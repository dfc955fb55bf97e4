#include "plan/Plan.h"

#include <algorithm>

namespace hipshot {

/// Leaves out each empty step unless it joins several others.
static Plan dropEmptySteps(std::vector<GraphStep> Steps) {
  Plan Result;
  Result.Steps.reserve(Steps.size());
  // The step to wait for in place of each original one.
  std::vector<uint32_t> StandIns;
  for (GraphStep &Step : Steps) {
    std::vector<uint32_t> &After = Step.Predecessors;
    for (uint32_t &From : After)
      From = StandIns[From];
    std::erase(After, Plan::NoStep);
    std::ranges::sort(After);
    After.erase(std::unique(After.begin(), After.end()), After.end());

    if (std::holds_alternative<std::monostate>(Step.Work) && After.size() < 2) {
      StandIns.push_back(After.empty() ? Plan::NoStep : After.front());
      Result.StepOf.push_back(Plan::NoStep);
    } else {
      StandIns.push_back(Result.Steps.size());
      Result.StepOf.push_back(Result.Steps.size());
      Result.Steps.push_back(std::move(Step));
    }
  }
  return Result;
}

/// The most commands that must run one after another.
static uint32_t depth(std::span<const GraphStep> Steps) {
  std::vector<uint32_t> Depths;
  for (const GraphStep &Step : Steps) {
    uint32_t Before = 0;
    for (uint32_t From : Step.Predecessors)
      Before = std::max(Before, Depths[From]);
    Depths.push_back(Before +
                     !std::holds_alternative<std::monostate>(Step.Work));
  }
  return Depths.empty() ? 0 : std::ranges::max(Depths);
}

Plan keepSteps(std::span<const GraphStep> Written) {
  return dropEmptySteps({Written.begin(), Written.end()});
}

Plan optimiseSteps(std::span<const GraphStep> Written,
                   std::vector<optimiser::Node> Effects) {
  for (size_t Index = 0; Index < Written.size(); ++Index)
    Effects[Index].Predecessors = Written[Index].Predecessors;
  Effects = optimiser::optimise(std::move(Effects));

  std::vector<GraphStep> Strict, Relaxed;
  Strict.reserve(Written.size());
  Relaxed.reserve(Written.size());
  for (size_t Index = 0; Index < Written.size(); ++Index) {
    const Command Work = Effects[Index].Outcome == optimiser::Fate::Kept
                             ? Written[Index].Work
                             : Command();
    Strict.push_back({Work, Written[Index].Predecessors});
    Relaxed.push_back({Work, std::move(Effects[Index].Predecessors)});
  }
  // A fork and its join cost a GPU more than an edge of a chain does, so a
  // little overlap does not pay for them.
  const bool Pays = 3 * uint64_t{depth(Relaxed)} <= 2 * uint64_t{depth(Strict)};
  return dropEmptySteps(std::move(Pays ? Relaxed : Strict));
}

} // namespace hipshot
