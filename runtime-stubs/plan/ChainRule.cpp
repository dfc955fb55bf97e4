#include "plan/ChainRule.h"

#include <algorithm>

namespace hipshot {

ChainRule::ChainRule(const Device &On) : On(On) {}

bool ChainRule::wasWritten(const Placement &Read) {
  return std::ranges::any_of(Written, [&](uintptr_t Pointer) {
    Placement Write = place(Pointer);
    return !Read.isKnown() || !Write.isKnown() || Read.mayOverlap(Write);
  });
}

bool ChainRule::readsPreviousWrites(const Dispatch &Next, bool TablesOnly) {
  const KernelFacts &Facts = Next.Callee->facts();
  if (Previous == UnknownWrites || (!TablesOnly && Facts.UnknownReads))
    return true;
  for (const PointerFacts &Use : Facts.Pointers)
    if (uintptr_t Pointer = readPointer(Next.Arguments, Use.Offset);
        Pointer && (TablesOnly ? Use.Table : Use.Read) &&
        wasWritten(place(Pointer)))
      return true;
  for (size_t I = 0; I != Facts.Variables.size(); ++I)
    if (!TablesOnly && Facts.Variables[I].Read &&
        wasWritten(place(
            reinterpret_cast<uintptr_t>(Next.Callee->variableAddresses()[I]))))
      return true;
  return false;
}

bool ChainRule::mayChain(Dispatch &Next) {
  const KernelFacts &Facts = Next.Callee->facts();
  if (Previous == Barrier || !Facts.WaitsAtEntry)
    return false;
  if (Facts.NonCoherentLoads)
    return !readsPreviousWrites(Next, /*TablesOnly=*/false);
  BackendFunction *General = &Next.Callee->general();
  if (Next.Entry == General || !readsPreviousWrites(Next, /*TablesOnly=*/true))
    return true;
  // One wave of a kernel with no loop is over before its variant can gain.
  if (!Facts.LoopFree ||
      Next.Shape.Grid.volume() > uint64_t(On.info().Multiprocessors))
    return false;
  Next.Entry = General;
  return true;
}

void ChainRule::follow(Dispatch &Next) {
  if (!On.traits().Chains)
    return;
  Next.Chained = mayChain(Next);

  const KernelFacts &Facts = Next.Callee->facts();
  // A kernel that waits for another stream's must not have its successor take
  // the room which that one needs.
  Previous = !Facts.WaitsAtEntry || Facts.Observable ? Barrier
             : Facts.UnknownWrites                   ? UnknownWrites
                                                     : KnownWrites;
  Written.clear();
  for (const PointerFacts &Use : Facts.Pointers)
    if (uintptr_t Pointer = readPointer(Next.Arguments, Use.Offset);
        Pointer && Use.Written)
      Written.push_back(Pointer);
  for (size_t I = 0; I != Facts.Variables.size(); ++I)
    if (Facts.Variables[I].Written)
      Written.push_back(
          reinterpret_cast<uintptr_t>(Next.Callee->variableAddresses()[I]));
}

void ChainRule::restart(bool StreamIsIdle) {
  // Idleness is only a guess, but it leaves no copy or fill to overlap with,
  // and the driver takes a chained launch a little faster.
  Previous = StreamIsIdle && Previous != Barrier ? UnknownWrites : Barrier;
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
