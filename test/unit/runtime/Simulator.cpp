#include "Simulator.h"

#include <algorithm>
#include <cstring>

namespace hipshot::test {

static std::recursive_mutex &simulationLock() {
  static auto &Lock = *new std::recursive_mutex;
  return Lock;
}

Task::Task(const Command &Work, std::vector<uint32_t> Predecessors)
    : Work(Work), Predecessors(std::move(Predecessors)) {
  const auto *Kernel = std::get_if<Dispatch>(&Work);
  if (!Kernel)
    return;
  if (static_cast<SimulatedFunction *>(Kernel->Entry)->Facts.Name !=
      TransferKernelName) {
    std::memcpy(&Arguments, Kernel->Arguments, sizeof Arguments);
    return;
  }
  std::memcpy(&Transfer.emplace(), Kernel->Arguments, sizeof *Transfer);
  Arguments = {static_cast<const Word *>(Transfer->From),
               static_cast<Word *>(Transfer->To), 0};
}

void repeat(void *To, size_t Bytes, uint32_t Value, size_t ElementSize) {
  for (size_t Byte = 0; Byte != Bytes; ++Byte)
    static_cast<char *>(To)[Byte] = char(Value >> Byte % ElementSize * 8);
}

bool Timeline::Point::isReached() const {
  std::lock_guard Lock(simulationLock());
  return Line->Finished >= Count;
}

void Timeline::Point::reach() const {
  std::lock_guard Lock(simulationLock());
  while (Line->Finished < Count)
    Line->runNext();
}

void Timeline::add(std::vector<Task> Graph, std::vector<Point> After) {
  std::lock_guard Lock(simulationLock());
  Pending.push_back({std::move(Graph), std::move(After)});
}

Timeline::Point Timeline::end() {
  std::lock_guard Lock(simulationLock());
  return {shared_from_this(), Finished + Pending.size()};
}

Timeline::Undo Timeline::transfer(const TransferArguments &Work,
                                  const LaunchShape &Shape) {
  EXPECT_GE(Shape.Grid.X * Shape.Block.X, Work.Count);
  EXPECT_EQ((uintptr_t(Work.To) | uintptr_t(Work.From)) % Work.UnitBytes, 0U);
  const size_t Bytes = Work.Count * Work.UnitBytes;
  Undo Overwritten{static_cast<Word *>(Work.To)};
  std::memcpy(&Overwritten.Value, Work.To, std::min(Bytes, sizeof(Word)));
  if (Work.From)
    std::memcpy(Work.To, Work.From, Bytes);
  else
    repeat(Work.To, Bytes, Work.Pattern, sizeof Work.Pattern);
  return Overwritten;
}

Timeline::Undo Timeline::run(const Task &Next, Undo Previous) {
  if (const auto *Transfer = std::get_if<Copy>(&Next.Work))
    std::memmove(Transfer->To, Transfer->From, Transfer->Width);
  if (const auto *Pattern = std::get_if<Fill>(&Next.Work))
    repeat(Pattern->To, Pattern->Width, Pattern->Value, Pattern->ElementSize);
  if (const auto *Call = std::get_if<HostCall>(&Next.Work))
    Call->Function(Call->Data);
  const auto *Kernel = std::get_if<Dispatch>(&Next.Work);
  if (!Kernel)
    return {};

  const auto &Entry = static_cast<SimulatedFunction &>(*Kernel->Entry);
  EXPECT_TRUE(!Kernel->Attributes.Chained || Entry.Facts.WaitsAtEntry);
  EXPECT_FALSE(Kernel->Attributes.Chained && Previous.IsOutside);
  if (Next.Transfer)
    return transfer(*Next.Transfer, Kernel->Shape);
  const auto &[From, To, Key] = Next.Arguments;
  bool LoadsEarly = Kernel->Attributes.Chained &&
                    (Entry.IsVariant || Entry.Facts.NonCoherentLoads);
  Word First = LoadsEarly && From == Previous.Address ? Previous.Value : *From;
  Undo Overwritten{To, *To, Next.WritesOutside};
  stir(First, Entry.IsVariant ? First : *From, *To,
       Key + Kernel->Shape.Grid.X + Next.StackSize);
  return Overwritten;
}

void Timeline::runNext() {
  const auto &[Graph, After] = Pending.front();
  for (const Point &Each : After)
    Each.reach();

  std::vector<std::optional<Undo>> Done(Graph.size());
  auto IsDone = [&](uint32_t Index) { return Done[Index].has_value(); };
  for (size_t Left = Graph.size(); Left != 0; --Left) {
    size_t Index = Graph.size() - 1;
    while (IsDone(Index) ||
           !std::ranges::all_of(Graph[Index].Predecessors, IsDone))
      --Index;
    const std::vector<uint32_t> &Before = Graph[Index].Predecessors;
    Done[Index] = Last =
        run(Graph[Index], Before.empty() ? Last : *Done[Before.front()]);
  }
  Pending.pop_front();
  ++Finished;
}

} // namespace hipshot::test
