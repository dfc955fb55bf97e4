#include "plan/Plan.h"

#include <gtest/gtest.h>

using namespace hipshot;
using optimiser::Access;
using optimiser::Kind;

namespace {

using Edges = std::vector<std::vector<uint32_t>>;

/// Plans a chain in which each step writes the byte that Targets gives it.
Plan planChain(const std::vector<uintptr_t> &Targets, Kind Freedom) {
  std::vector<GraphStep> Steps;
  std::vector<optimiser::Node> Effects;
  for (uintptr_t Target : Targets) {
    GraphStep Step{Fill{.Value = uint32_t(Steps.size())}, {}};
    if (!Steps.empty())
      Step.Predecessors.push_back(Steps.size() - 1);
    Steps.push_back(Step);
    Effects.push_back(
        {Freedom, {}, {{Target, Target + 1, Access::Overwrite}}, {}});
  }
  return optimiseSteps(Steps, Effects);
}

Edges edgesOf(const Plan &Planned) {
  Edges Result;
  for (const GraphStep &Step : Planned.Steps)
    Result.push_back(Step.Predecessors);
  return Result;
}

TEST(Plan, ForksIndependentWork) {
  EXPECT_EQ(edgesOf(planChain({1, 2, 1, 2}, Kind::Movable)),
            (Edges{{}, {}, {0}, {1}}));
}

TEST(Plan, KeepsAChainThatWouldBarelyShorten) {
  EXPECT_EQ(edgesOf(planChain({1, 1, 2, 1}, Kind::Movable)),
            (Edges{{}, {0}, {1}, {2}}));
}

TEST(Plan, LeavesOutDeadSteps) {
  const Plan Planned = planChain({1, 1, 1}, Kind::Removable);
  EXPECT_EQ(Planned.StepOf,
            (std::vector<uint32_t>{Plan::NoStep, Plan::NoStep, 0}));
  EXPECT_EQ(std::get<Fill>(Planned.Steps.at(0).Work).Value, 2u);
}

TEST(Plan, KeepsOnlyTheEmptyStepsThatJoin) {
  const std::vector<GraphStep> Steps = {
      {Fill(), {}}, {Fill(), {}}, {{}, {0}}, {{}, {1, 2}}, {Fill(), {3}}};
  EXPECT_EQ(edgesOf(keepSteps(Steps)), (Edges{{}, {}, {0, 1}, {2}}));
}

} // namespace
