#include "plan/ChainRule.h"

#include <algorithm>

namespace hipshot {

ChainRule::ChainRule(const Device &On) : On(On) {}

bool ChainRule::mayHaveWritten(const Touch &Use) const {
  return Use.Read && Previous->findWrite(Use.Where);
}

bool ChainRule::mayChain(Dispatch &Next, const Footprint &Touched) {
  LoadedKernel &Callee = Next.Callee->kernel();
  const KernelFacts &Facts = Callee.facts();
  if (!IsOpen || !Facts.WaitsAtEntry || Next.Attributes.Cooperative)
    return false;
  if (Facts.NonCoherentLoads)
    return Previous && !Facts.UnknownReads &&
           std::ranges::none_of(Touched.touches(), [&](const Touch &Use) {
             return mayHaveWritten(Use);
           });
  if (std::ranges::none_of(Next.Callee->tables(), [&](const TableFacts &Table) {
        return !Previous || mayHaveWritten(Touched.touchOf(Table));
      }))
    return true;
  // One wave of a kernel with no loop is over before its variant can gain.
  if (!Facts.LoopFree ||
      Next.Shape.Grid.volume() > uint64_t(On.info().Multiprocessors))
    return false;
  Callee.general().take(Next);
  return true;
}

void ChainRule::study(const Dispatch &Next, Reach &Result) const {
  Result.Epoch = allocationEpoch();
  const Footprint &Touched = Result.Touched.emplace(
      Next.Callee->kernel().footprint(Next.Arguments, Result.Storage));
  Result.WritesOnlyHere = Touched.writesOnlyTo(On);
  Result.MaySignal = Touched.maySignal();
}

const ChainRule::Reach &ChainRule::follow(Dispatch &Next) {
  const LoadedKernel &Callee = Next.Callee->kernel();
  Reach &Own = Recent[Turn = !Turn];
  if (!Own.Touched || Own.Epoch != allocationEpoch() ||
      !Own.Touched->describes(Callee.facts(), Next.Arguments))
    study(Next, Own);
  Next.Attributes.Chained = mayChain(Next, *Own.Touched);

  // A kernel that waits for another stream's must not have its successor take
  // the room which that one needs.
  IsOpen = On.traits().Chains && Callee.facts().WaitsAtEntry &&
           !Next.Attributes.Cooperative && !Callee.facts().Observable &&
           Own.WritesOnlyHere;
  Previous = &*Own.Touched;
  return Own;
}

void ChainRule::restart(bool StreamIsIdle) {
  // Idleness is only a guess, but it leaves no copy or fill to overlap with,
  // and the driver takes a chained launch a little faster.
  IsOpen &= StreamIsIdle;
  Previous = nullptr;
}

void chainDispatches(Device &On, std::span<GraphStep> Steps) {
  ChainRule Rule(On);
  for (GraphStep &Step : Steps) {
    auto *Next = std::get_if<Dispatch>(&Step.Work);
    if (!Next || Step.Predecessors.size() != 1)
      continue;
    if (const auto *Before =
            std::get_if<Dispatch>(&Steps[Step.Predecessors.front()].Work)) {
      Dispatch Previous = *Before;
      Rule.restart(/*StreamIsIdle=*/false);
      Rule.follow(Previous);
      Rule.follow(*Next);
    }
  }
}

} // namespace hipshot
