// Any sequence of calls gives the memory and errors that running each call to
// completion would, with gathering on and off. The calls go to two devices, use
// every kind of memory, and change limits and attributes. Their fills and
// copies are gathered or staged, and their memory is reused and runs short.
// HIPSHOT_TEST_SEEDS sets how many sequences to try.
#include "Fixture.h"
#include "Simulator.h"
#include "streams/Blocking.h"
#include "streams/Staging.h"
#include "support/Environment.h"

namespace hipshot::test {

class RandomCalls : public RuntimeTest,
                    public testing::WithParamInterface<int> {
protected:
  void runProgram(unsigned Seed) {
    Random.seed(Seed);
    const long BlocksBefore = Recorded.LiveBlocks;
    StackSizes = {};
    MostShared = 0;
    Cells.clear();
    Queues.clear();
    const int Second = GetParam() == DirectDevice ? BareDevice : DirectDevice;
    for (int Number : {Second, GetParam()}) {
      useDevice(Number);
      Batons[Number] = &makeEvent();
      Queues.insert(Queues.end(), {&makeStream(StreamKind::Null),
                                   &makeStream(StreamKind::Blocking)});
      Cells.push_back(makeCell(Number));
    }
    Queues.insert(Queues.end(),
                  {&makeStream(StreamKind::Blocking), &makeStream()});
    Current = Queues.back();
    for (Word Index = 0; Index != 5; ++Index)
      Cells.push_back(makeCell(Index));
    Cells.push_back(
        makeCell(1, Seed % 2 ? MemoryKind::Pinned : MemoryKind::Managed));
    for (Tape &Each : Tapes)
      makeTape(Each);
    for (Stream *Queue : Queues)
      if (Queue->device().traits().Gathers) {
        moveTo(*Queue);
        holdOne(*Queue, Cells[1]);
      }

    for (int Call = 0; Call != 200 && !HasFailure(); ++Call)
      makeCall(Seed);
    EXPECT_OK(On->synchronize());
    checkCells();
    for (Device *Each : Device::all())
      EXPECT_OK(Each->reset());
    EXPECT_EQ(Recorded.LiveBlocks, BlocksBefore);
    useDevice(GetParam());
  }

  /// Allocations that the driver was not asked for, and copies in pieces.
  long Reuses = 0, StagedCopies = 0;

private:
  /// Memory that fills and copies use parts of, and what it should hold.
  struct Tape {
    char *Address = nullptr;
    std::string Want;
  };

  unsigned below(size_t Bound) { return Random() % Bound; }
  Cell &anyCell() { return Cells[below(Cells.size())]; }

  Event &baton() { return *Batons[On->index()]; }

  void checkCells() {
    for (const Cell &Each : Cells)
      EXPECT_EQ(*Each.Address, Each.Want);
    for (const Tape &Each : Tapes)
      EXPECT_TRUE(std::string_view(Each.Address, Each.Want.size()) ==
                  Each.Want);
  }

  /// Orders Next after all work so far, by the weakest means that does.
  void moveTo(Stream &Next) {
    auto Pair = [&](StreamKind First, StreamKind Second) {
      return &Next.device() == On && Current->kind() == First &&
             Next.kind() == Second;
    };
    if (Pair(StreamKind::Null, StreamKind::Blocking) ||
        Pair(StreamKind::Blocking, StreamKind::Null)) {
      EXPECT_OK(Next.call({[](void *) {}, nullptr}));
    } else if (&Next != Current) {
      EXPECT_OK(Current->record(baton()));
      EXPECT_OK(Next.wait(baton()));
    }
    Current = &Next;
    useDevice(Next.device().index());
  }

  void fillCell(Cell &To, uint8_t Value) {
    EXPECT_OK(Current->fill({To.Address, Value, 1, sizeof(Word)}));
    To.Want = 0x0101010101010101U * Value;
  }

  void copyCell(Cell &To, const Cell &From) {
    EXPECT_OK(Current->copy({To.Address, From.Address, sizeof(Word)}));
    To.Want = From.Want;
  }

  /// One of a program's few bursts, repeated with the odd change.
  void repeatBurst(unsigned Shape) {
    for (unsigned Rounds = 1 + below(Shape % 2 ? 24 : 3); Rounds--;) {
      std::minstd_rand Fixed(Shape + 1);
      Fixed.discard(2);
      bool Changes = below(12) == 0;
      for (unsigned Length = 1 + Fixed() % 45; Length--;) {
        auto Pick = [&](size_t Bound) {
          return (Fixed() + (Changes && below(20) == 0)) % Bound;
        };
        auto Kind = KernelKind(Pick(Shape % 2 ? Opaque : KernelKinds));
        size_t To = Pick(Cells.size()), From = Pick(Cells.size());
        if (Pick(3) < Shape % 3)
          From = To;
        Word Key = Pick(1000);
        if (Shape % 4 > 1 && Key % 3 == 0)
          Key % 2 ? fillCell(Cells[To], Key) : copyCell(Cells[To], Cells[From]);
        else
          step(*Current, Kind, Cells[From], Cells[To], Key, 1 + Fixed() % 6,
               Key % 8 ? 0 : MostShared);
        if (Changes)
          advanceTime(gather::Time(below(4) ? 0 : below(60000)));
      }
      if (Rounds != 0)
        Current->flush();
    }
  }

  /// Frees the memory, which from then on no call accepts.
  MemoryKind retire(void *Address) {
    const Allocation Block = *findAllocation(Address);
    // Freeing waits only for the memory's own device.
    if (Block.Owner != On)
      EXPECT_OK(On->synchronize());
    const bool IsKept = count(Recorded.LiveBlocks, [&] { give(Address); }) == 0;
    EXPECT_FALSE(findAllocation(Address));
    EXPECT_EQ(releaseForReuse(Block).code(), Error::InvalidValue);
    if (IsKept)
      EXPECT_EQ(Current->fill({Address, 0, 1, 1}).code(), Error::InvalidValue);
    return Block.Kind;
  }

  void replaceCell(Cell &Old) {
    const MemoryKind Kind = retire(Old.Address);
    Reuses +=
        !count(Recorded.Allocations, [&] { Old = makeCell(Random(), Kind); });
  }

  void makeTape(Tape &Made) {
    Made.Want = noise((1 + below(2)) * LongCopy - below(100), Random());
    Made.Address = take(Made.Want.size());
    Made.Want.copy(Made.Address, Made.Want.size());
  }

  /// Leaves room for the new one only once all that is kept has been freed.
  void replaceWhenFull(Tape &Old) {
    retire(Old.Address);
    size_t Free = 0, Total = 0;
    EXPECT_OK(memoryUse(*On, Free, Total));
    Recorded.Room -= Free - (2 * LongCopy + 1);
    makeTape(Old);
    Recorded.Room = DeviceBytes;
  }

  /// Fills or copies a part of any length and alignment, perhaps after a
  /// launch.
  void useTape(Cell &State) {
    const size_t Index = below(Tapes.size()), Unit = 1 << below(5);
    Tape &Own = Tapes[Index], &Other = Tapes[1 - Index];
    const size_t Units = std::min(Own.Want.size(), Other.Want.size()) / Unit;
    const size_t Bytes = (1 + below(Units)) * Unit;
    auto AnyStart = [&] { return below(Units - Bytes / Unit + 1) * Unit; };
    const size_t Start = AnyStart(), From = AnyStart();
    std::string Host = noise(Bytes, Random());
    auto Cross = [&](const Copy &Work) {
      StagedCopies +=
          count(Recorded.Copies, [&] {
            EXPECT_OK(below(2) ? copyBlocking(*Current, Work)
                               : copyOrStage(*Current, Work, false));
          }) > 1;
    };
    if (below(3) != 0)
      step(*Current, Plain, State, State, 1);

    switch (below(4)) {
    case 0: {
      const Fill Work{Own.Address + Start, uint32_t(Random()),
                      std::min(uint32_t(Unit), 1U << below(3)), Bytes};
      EXPECT_OK(Current->fill(Work));
      return repeat(&Own.Want[Start], Bytes, Work.Value, Work.ElementSize);
    }
    case 1:
      EXPECT_OK(
          Current->copy({Own.Address + Start, Other.Address + From, Bytes}));
      Own.Want.replace(Start, Bytes, Other.Want, From, Bytes);
      break;
    case 2:
      Cross({Own.Address + Start, Host.data(), Bytes});
      Own.Want.replace(Start, Bytes, Host);
      break;
    default:
      Cross({Host.data(), Own.Address + Start, Bytes});
      EXPECT_TRUE(Host == Own.Want.substr(Start, Bytes));
    }
  }

  /// The driver refuses the middle one of three launches, the last of which
  /// reads early what the first writes.
  void refuseOne(Cell &Table, Cell &To) {
    Recorded.FailingKey = 1000;
    step(*Current, Plain, Table, Table, 1);
    Error AtCall = launch(Code.Descriptors[Plain], Current->handle(),
                          {To.Address, To.Address, Recorded.FailingKey});
    step(*Current, below(2) ? WithTable : NonCoherent, Table, To, 2);
    Error AtWait = Current->synchronize().code();
    EXPECT_EQ(std::max(AtCall, AtWait), Error::LaunchOutOfResources);
    EXPECT_EQ(std::min(AtCall, AtWait), Error::None);
    Recorded.FailingKey = 0;
  }

  /// Unless it stays within the current device, the host may look at once.
  void copyAndLook(Cell &To, const Cell &From) {
    EXPECT_OK(copyBlocking(*Current, {To.Address, From.Address, sizeof(Word)}));
    To.Want = From.Want;
    if (const Allocation Block = *findAllocation(To.Address);
        Block.Owner != On || Block.HostBase)
      EXPECT_EQ(*To.Address, To.Want);
  }

  void replaceStream() {
    EXPECT_OK(streamsOf(*On).destroy(*Current));
    Stream *&Slot = *std::ranges::find(Queues, Current);
    Current = Slot =
        &makeStream(&Slot == &Queues.back() ? StreamKind::NonBlocking
                                            : StreamKind::Blocking);
  }

  void makeCall(unsigned Seed) {
    Cell &To = anyCell(), &From = anyCell();
    switch (below(36)) {
    case 0:
      return fillCell(To, 1);
    case 1:
      return copyCell(To, From);
    case 2: {
      Word Pageable = 0;
      EXPECT_OK(Current->copy({&Pageable, From.Address, sizeof(Word)}));
      EXPECT_EQ(Pageable, From.Want);
      break;
    }
    case 3:
      EXPECT_OK(Current->call(
          {[](void *Data) { *static_cast<Word *>(Data) *= 5; }, To.Address}));
      To.Want *= 5;
      break;
    case 4:
      EXPECT_EQ(launch(Code.Descriptors[Plain], Current->handle(),
                       {From.Address, To.Address, 1}, {{0}, {}}),
                Error::InvalidConfiguration);
      break;
    case 5:
      EXPECT_OK(Current->record(baton()));
      EXPECT_OK(baton().synchronize());
      return checkCells();
    case 6:
      EXPECT_OK(below(2) ? Current->synchronize() : On->synchronize());
      EXPECT_OK(Current->query());
      return checkCells();
    case 7:
      return replaceCell(To);
    case 8:
      if (Current->kind() != StreamKind::Null && below(8) == 0)
        replaceStream();
      break;
    case 9:
    case 10:
      return moveTo(*Queues[below(Queues.size())]);
    case 11:
      return refuseOne(From, To);
    case 12:
      return copyAndLook(To, From);
    case 13:
      if (below(3) == 0)
        setStackSize(below(64));
      break;
    case 14:
      MostShared = below(2) ? 0 : below(4097);
      break;
    case 15:
      return replaceWhenFull(Tapes[below(Tapes.size())]);
    case 16:
      retire(Tapes[0].Address);
      return makeTape(Tapes[0]);
    default:
      return below(5) < 2 ? useTape(To) : repeatBurst(Seed * 4 + below(4));
    }
  }

  std::mt19937 Random;
  std::vector<Stream *> Queues;
  Stream *Current = nullptr;
  std::array<Event *, DeviceCount> Batons{};
  /// The dynamic shared memory that some launches ask for.
  size_t MostShared = 0;
  std::vector<Cell> Cells;
  std::array<Tape, 2> Tapes;
};

TEST_P(RandomCalls, MatchSerialExecution) {
  useDevice(GetParam());
  std::string Seeds(environment("HIPSHOT_TEST_SEEDS"));
  const long TransfersBefore = Recorded.Transfers;
  long Graphs = count(Recorded.GraphLaunches, [&] {
    for (int Seed = 0;
         Seed != (Seeds.empty() ? 6 : std::stoi(Seeds)) && !HasFailure();
         ++Seed) {
      SCOPED_TRACE("seed " + std::to_string(Seed));
      runProgram(Seed);
    }
  });
  EXPECT_EQ(Graphs > 100, GetParam() == GatheringDevice);
  EXPECT_EQ(Recorded.Transfers - TransfersBefore > 100,
            GetParam() == GatheringDevice);
  if (GetParam() != BareDevice) {
    EXPECT_GT(Reuses, 5);
    EXPECT_GT(StagedCopies, 5);
  }
}

INSTANTIATE_TEST_SUITE_P(Devices, RandomCalls,
                         testing::Range(0, int{DeviceCount}));

} // namespace hipshot::test
