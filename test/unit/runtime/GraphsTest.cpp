// Executable graphs on a device that has native graphs and chains kernels.
#include "Fixture.h"

#include "code/Kernel.h"
#include "graph/Capture.h"
#include "graph/Executable.h"
#include "trace/TraceLabel.h"

#include <random>

namespace hipshot::test {

namespace {

class Graphs : public RuntimeTest {
protected:
  KernelCall call(KernelKind Kind, const Word *From, Word *To, Word Key) {
    Kernel *Callee = nullptr;
    EXPECT_OK(findKernel(&Code.Descriptors[Kind], Callee));
    const StirArguments Arguments{From, To, Key};
    return KernelCall::from(*On, {Callee, {}, &Arguments, sizeof Arguments});
  }
  GraphNode &append(Operation Work) {
    const NodeList Nodes = Source.nodes();
    return Source.add(std::move(Work), std::span(Nodes).last(!Nodes.empty()));
  }
  void instantiate() { EXPECT_OK(Executable::create(Source, 0, Exec)); }
  long countInLaunch(const std::atomic<long> &Counter) {
    return count(Counter, [&] { EXPECT_OK(Exec->launch(Queue)); });
  }

  Stream &Queue = makeStream();
  Graph Source;
  std::unique_ptr<Executable> Exec;
};

TEST_F(Graphs, CapturedPipelinesForkAndChain) {
  Cell Cells[] = {makeCell(), makeCell()};
  Graph *Captured = nullptr;
  EXPECT_OK(Capture::begin(Queue, false, &Source, {}));
  for (int Index = 0; Index != 6; ++Index)
    step(Queue, Plain, Cells[Index % 2], Cells[Index % 2], Index);
  EXPECT_OK(Capture::of(Queue)->end(Queue, Captured));
  EXPECT_EQ(count(Recorded.ForkedGraphs, [&] { instantiate(); }), 1);
  EXPECT_EQ(countInLaunch(Recorded.Chained), 4);
  EXPECT_OK(Queue.synchronize());
  for (const Cell &Each : Cells)
    EXPECT_EQ(*Each.Address, Each.Want);
}

TEST_F(Graphs, OnlyAnEditedNodeIsPatched) {
  Word *State = makeCell().Address;
  append(call(Plain, State, State, 1));
  const GraphNode &Last = append(call(Plain, State, State, 2));
  instantiate();
  EXPECT_OK(Exec->set(Last, call(Plain, State, State, 3)));
  EXPECT_EQ(countInLaunch(Recorded.Patches), 1);
  makeCell();
  EXPECT_EQ(countInLaunch(Recorded.Patches), 0);
}

TEST_F(Graphs, GuardFollowsParametersAndAllocations) {
  Word Table = 0, *Out = makeCell().Address;
  const GraphNode &Node = append(call(WithTable, &Table, Out, 1));
  instantiate();
  EXPECT_EQ(countInLaunch(Recorded.Variants), 0);
  EXPECT_OK(registerHost(*On, &Table, sizeof Table, 0));
  EXPECT_EQ(countInLaunch(Recorded.Variants), 1);
  EXPECT_OK(Exec->set(Node, call(WithTable, Out, Out, 1)));
  EXPECT_EQ(countInLaunch(Recorded.Variants), 0);
  EXPECT_OK(release(*findAllocation(&Table)));
}

TEST_F(Graphs, PatchKeepsTheEntryThatMayBeChained) {
  Word *Table = makeCell().Address, *Out = makeCell().Address;
  append(call(Plain, Table, Table, 1));
  const GraphNode &Reader = append(call(LoopFreeWithTable, Table, Out, 1));
  instantiate();
  EXPECT_OK(Exec->set(Reader, call(LoopFreeWithTable, Table, Out, 2)));
  EXPECT_EQ(countInLaunch(Recorded.Variants), 0);
  EXPECT_EQ(countInLaunch(Recorded.Chained), 1);
}

TEST_F(Graphs, UpdatesThatKeepChangingTheShapeStopRebuilding) {
  Word *Cells[] = {makeCell().Address, makeCell().Address};
  append(call(Plain, Cells[0], Cells[0], 1));
  const GraphNode &Last = append(call(Plain, Cells[0], Cells[0], 1));
  instantiate();
  auto Flip = [&] {
    for (int Index = 0; Index != 10; ++Index) {
      Word *Own = Cells[Index % 2];
      EXPECT_OK(Exec->set(Last, call(Plain, Own, Own, 1)));
      EXPECT_OK(Exec->launch(Queue));
    }
  };
  Flip();
  EXPECT_EQ(count(Recorded.Patches, Flip), 10);
}

TEST_F(Graphs, PageableSourceIsReadAfterTheHostNodeThatWritesIt) {
  bool &Stages = On->backend().Traits.StagesPageableCopies;
  const bool Before = std::exchange(Stages, true);
  Word Pageable = 0;
  append(HostCall{[](void *Data) { ++*static_cast<Word *>(Data); }, &Pageable});
  append(Copy{makeCell().Address, &Pageable, sizeof Pageable});
  instantiate();
  EXPECT_EQ(countInLaunch(Recorded.GraphLaunches), 0);
  EXPECT_EQ(Pageable, 1u);
  EXPECT_OK(Queue.synchronize());
  Stages = Before;
}

TEST_F(Graphs, NewLimitReachesAnExistingGraph) {
  Cell State = makeCell();
  append(call(Plain, State.Address, State.Address, 1));
  instantiate();
  setStackSize(64);
  EXPECT_EQ(countInLaunch(Recorded.GraphLaunches), 1);
  EXPECT_OK(Queue.synchronize());
  stir(State.Want, State.Want, State.Want, 2 + 64);
  EXPECT_EQ(*State.Address, State.Want);
}

TEST_F(Graphs, AnotherDeviceIsRefused) {
  Word *State = makeCell().Address;
  append(call(Plain, State, State, 1));
  instantiate();
  useDevice(DirectDevice);
  EXPECT_EQ(Exec->launch(makeStream()).code(), Error::InvalidDevice);
  EXPECT_EQ(countInLaunch(Recorded.Kernels), 1);
}

TEST_F(Graphs, TraceLabelListsWhatWasGathered) {
  Word *Table = makeCell().Address, *Out = makeCell().Address;
  const KernelCall Work = call(WithTable, Table, Out, 1);
  Dispatch Checked;
  EXPECT_OK(Work.prepare(Checked));
  const std::vector<GraphStep> Steps(3, {Checked, {}});
  const TraceLabel Label = labelOf({Steps, Submission::Gathered});
  EXPECT_EQ(Label.Name, "gathered: 3 x withTable");
  for (const char *Part : {R"("variant":"tables")", R"("count":3}])"})
    EXPECT_NE(Label.Details.str().find(Part), std::string::npos) << Part;
}

TEST_F(Graphs, RandomGraphsAndUpdatesMatchTheirSequence) {
  std::mt19937 Random(1);
  std::vector<Cell> Cells(6);
  std::ranges::generate(Cells, [&] { return makeCell(Random()); });
  Stream *Queues[] = {&Queue, &makeStream()};

  struct Planned {
    unsigned Kind, From = 0, To = 0;
    uint8_t Key = 0;
    GraphNode *Node = nullptr;
  };
  constexpr unsigned Fills = KernelKinds, Copies = Fills + 1;
  auto Vary = [&](Planned &Each) -> Operation {
    Each.Key = Random();
    if (Random() % 4 != 0)
      Each.From = Random() % Cells.size(), Each.To = Random() % Cells.size();
    Word *From = Cells[Each.From].Address, *To = Cells[Each.To].Address;
    if (Each.Kind == Fills)
      return Fill{To, Each.Key, 1, sizeof(Word)};
    if (Each.Kind == Copies)
      return Copy{To, From, sizeof(Word)};
    return call(KernelKind(Each.Kind), From, To, Each.Key);
  };
  auto Model = [&](const Planned &Each) {
    Word &From = Cells[Each.From].Want, &To = Cells[Each.To].Want;
    if (Each.Kind == Fills)
      To = Word{Each.Key} * 0x0101010101010101;
    else if (Each.Kind == Copies)
      To = From;
    else
      stir(From, From, To, Each.Key + 1);
  };

  for (int Trial = 0; Trial != 200 && !HasFailure(); ++Trial) {
    std::vector<Planned> Sequence(2 + Random() % 10);
    for (Planned &Each : Sequence) {
      Each.Kind = Random() % (Copies + 1);
      Each.Node = &append(Vary(Each));
    }
    instantiate();
    for (int Round = 0; Round != 6; ++Round) {
      EXPECT_OK(Exec->launch(*Queues[Random() % 2]));
      std::ranges::for_each(Sequence, Model);
      Planned &Edited = Sequence[Random() % Sequence.size()];
      EXPECT_OK(Exec->set(*Edited.Node, Vary(Edited)));
      if (Random() % 4 == 0)
        makeCell();
    }
    EXPECT_OK(On->synchronize());
    for (const Cell &Each : Cells)
      EXPECT_EQ(*Each.Address, Each.Want) << "trial " << Trial;
    for (const Planned &Each : Sequence)
      Source.remove(*Each.Node);
  }
}

} // namespace

} // namespace hipshot::test
