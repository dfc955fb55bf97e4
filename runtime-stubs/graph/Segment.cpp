#include "graph/Segment.h"

#include "memory/Memory.h"
#include "plan/ChainRule.h"
#include "plan/Effects.h"
#include "streams/Stream.h"

#include <algorithm>
#include <utility>

namespace hipshot {

/// Building a native graph costs more than optimising it gains in one launch.
/// A graph whose updates keep changing its plan soon runs as it was written.
static constexpr unsigned MaxReshapes = 4;

static LaunchAttributes attributesOf(const Command &Work) {
  const auto *Call = std::get_if<Dispatch>(&Work);
  return Call ? Call->Attributes : LaunchAttributes();
}

static BackendFunction *entryOf(const Command &Work) {
  const auto *Call = std::get_if<Dispatch>(&Work);
  return Call ? Call->Entry : nullptr;
}

/// Whether a plan would treat the two alike, given equal effects.
static bool plannedAlike(const Command &A, const Command &B) {
  const auto *X = std::get_if<Dispatch>(&A), *Y = std::get_if<Dispatch>(&B);
  return X && Y ? X->Entry == Y->Entry && X->Shape == Y->Shape &&
                      X->Attributes == Y->Attributes
                : A.index() == B.index();
}

static bool haveOneShape(const Plan &A, const Plan &B) {
  return A.StepOf == B.StepOf &&
         std::ranges::equal(A.Steps, B.Steps, [](auto &X, auto &Y) {
           return X.Work.index() == Y.Work.index() &&
                  attributesOf(X.Work) == attributesOf(Y.Work) &&
                  X.Predecessors == Y.Predecessors;
         });
}

/// The copies from pageable memory that an earlier step may write. A driver
/// that stages such a copy reads the memory on submission, also in a graph.
static std::vector<uint32_t> findLateReads(std::span<const GraphStep> Steps) {
  std::vector<uint32_t> Late;
  bool MayBeWritten = false;
  for (uint32_t Step = 0; Step < Steps.size(); ++Step) {
    const auto *Move = std::get_if<Copy>(&Steps[Step].Work);
    if (Move && !findAllocation(Move->From) &&
        std::exchange(MayBeWritten, false))
      Late.push_back(Step);
    MayBeWritten |= Move ? !findAllocation(Move->To)
                         : std::holds_alternative<HostCall>(Steps[Step].Work) &&
                               !Steps[Step].Recorded;
  }
  return Late;
}

uint32_t Segment::add(std::vector<uint32_t> Predecessors) {
  Written.push_back({{}, std::move(Predecessors)});
  Effects.emplace_back();
  return Written.size() - 1;
}

void Segment::set(uint32_t Index, const Command &Work,
                  const Recording *Recorded, bool Edited) {
  const bool Alike = plannedAlike(Written[Index].Work, Work);
  optimiser::Node Now = effectsOf(Work);
  NeedsPlan |= !Alike || Now != Effects[Index];
  if (Edited || !Alike)
    Changed.push_back(Index);
  Written[Index].Work = Work;
  Written[Index].Recorded = Recorded;
  Effects[Index] = std::move(Now);
}

bool Segment::replan(Device &On) {
  const bool Optimises = Reshapes < MaxReshapes;
  Plan Next = Optimises ? optimiseSteps(Written, Effects) : keepSteps(Written);
  for (uint32_t Index = 0; Index < Written.size(); ++Index)
    if (const Recording *Recorded = Written[Index].Recorded)
      Next.Steps[Next.StepOf[Index]].Recorded = Recorded;
  if (On.traits().StagesPageableCopies)
    LateReads = findLateReads(Next.Steps);
  WantsNative = On.traits().Graphs && !Refused && LateReads.empty();
  if (Optimises && WantsNative && On.settings().MayGather)
    chainDispatches(On, Next.Steps);
  const bool Fits = WantsNative && haveOneShape(Current, Next);
  Reshapes += Native && !Fits;
  // Chaining may change the entry point of a node that was not edited.
  for (uint32_t Index = 0; Fits && Index < Written.size(); ++Index)
    if (const uint32_t Step = Next.StepOf[Index];
        Step != Plan::NoStep &&
        entryOf(Next.Steps[Step].Work) != entryOf(Current.Steps[Step].Work))
      Changed.push_back(Index);
  Current = std::move(Next);
  return Fits;
}

bool Segment::patch(uint32_t Index) {
  const uint32_t Step = Current.StepOf[Index];
  if (Step == Plan::NoStep)
    return true;
  if (const Recording *Recorded = Written[Index].Recorded) {
    Current.Steps[Step].Recorded = Recorded;
    return Native && Native->replaceRecording(Step, *Recorded).ok();
  }
  Command &Work = Current.Steps[Step].Work;
  // Dead, but still a join.
  if (std::holds_alternative<std::monostate>(Work))
    return true;
  // The plan chose a kernel's entry point and chaining, and they still hold.
  if (auto *Call = std::get_if<Dispatch>(&Work)) {
    const auto &Edited = std::get<Dispatch>(Written[Index].Work);
    Call->Arguments = Edited.Arguments;
    Call->ArgumentBytes = Edited.ArgumentBytes;
  } else {
    Work = Written[Index].Work;
  }
  return Native && Native->update(Step, Work).ok();
}

Status Segment::commit(Device &On) {
  if (uint64_t Now = On.settingsEpoch(); std::exchange(Settings, Now) != Now)
    Native.reset();
  if (std::exchange(NeedsPlan, false) && !replan(On))
    Native.reset();
  for (uint32_t Index : Changed)
    if (!patch(Index))
      Native.reset();
  Changed.clear();
  if (Native || !WantsNative || Current.Steps.empty())
    return {};
  Status Created = On.backend().createGraph(Current.Steps, Native);
  if (Created.code() != Error::NotSupported)
    return Created;
  // The plan is made again, without chains.
  Refused = NeedsPlan = true;
  return commit(On);
}

Status Segment::launch(Stream &On) {
  if (Native)
    return On.launchGraph(*Native, Current.Steps);
  for (uint32_t Step = 0; Step < Current.Steps.size(); ++Step) {
    if (std::ranges::binary_search(LateReads, Step))
      HIPSHOT_TRY(On.drain());
    const GraphStep &Next = Current.Steps[Step];
    if (Next.Recorded)
      HIPSHOT_TRY(On.launchGraph(*Next.Recorded->Graph, {&Next, 1}));
    else if (!std::holds_alternative<std::monostate>(Next.Work))
      HIPSHOT_TRY(On.submit(Next.Work));
  }
  return {};
}

} // namespace hipshot
