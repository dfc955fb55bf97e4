// Any sequence of calls gives the memory and errors that running each call to
// completion would, with gathering on and off. HIPSHOT_TEST_SEEDS sets how many
// sequences to try.
#include "Fixture.h"
#include "support/Environment.h"

#include <random>

namespace hipshot::test {

class RandomCalls : public RuntimeTest,
                    public testing::WithParamInterface<int> {
protected:
  void runProgram(unsigned Seed) {
    Random.seed(Seed);
    Queues = {&makeStream(StreamKind::Null), &makeStream(StreamKind::Blocking),
              &makeStream(StreamKind::Blocking), &makeStream()};
    Current = Queues.front();
    Baton = &makeEvent();
    Cells.clear();
    for (Word Index = 0; Index != 6; ++Index)
      Cells.push_back(makeCell(Index));
    if (On->traits().Gathers)
      for (Stream *Queue : Queues) {
        moveTo(*Queue);
        holdOne(*Queue, Cells[0]);
      }

    for (int Call = 0; Call != 150 && !HasFailure(); ++Call)
      makeCall(Seed);
    EXPECT_OK(On->synchronize());
    checkCells();
    EXPECT_OK(On->reset());
  }

private:
  unsigned below(size_t Bound) { return Random() % Bound; }
  Cell &anyCell() { return Cells[below(Cells.size())]; }

  void checkCells() {
    for (const Cell &Each : Cells)
      EXPECT_EQ(*Each.Address, Each.Want);
  }

  /// Orders Next after all work so far, by the weakest means that does.
  void moveTo(Stream &Next) {
    auto Pair = [&](StreamKind First, StreamKind Second) {
      return Current->kind() == First && Next.kind() == Second;
    };
    if (Pair(StreamKind::Null, StreamKind::Blocking) ||
        Pair(StreamKind::Blocking, StreamKind::Null)) {
      EXPECT_OK(Next.call({[](void *) {}, nullptr}));
    } else if (&Next != Current) {
      EXPECT_OK(Current->record(*Baton));
      EXPECT_OK(Next.wait(*Baton));
    }
    Current = &Next;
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
        step(*Current, Kind, Cells[From], Cells[To], Key, 1 + Pick(6));
        if (Changes)
          advanceTime(gather::Time(below(4) ? 0 : below(60000)));
      }
      if (Rounds != 0)
        Current->flush();
    }
  }

  void replaceCell(Cell &Old) {
    EXPECT_OK(release(*findAllocation(Old.Address)));
    Old = makeCell(Random());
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
    switch (below(20)) {
    case 0:
      EXPECT_OK(Current->fill({To.Address, 1, 1, sizeof(Word)}));
      To.Want = 0x0101010101010101;
      break;
    case 1:
      EXPECT_OK(Current->copy({To.Address, From.Address, sizeof(Word)}));
      To.Want = From.Want;
      break;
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
      EXPECT_OK(Current->record(*Baton));
      EXPECT_OK(Baton->synchronize());
      return checkCells();
    case 6:
      EXPECT_OK(below(2) ? Current->synchronize() : On->synchronize());
      EXPECT_OK(Current->query());
      return checkCells();
    case 7:
      return replaceCell(To);
    case 8:
      if (Current != Queues.front() && below(8) == 0)
        replaceStream();
      break;
    case 9:
    case 10:
      return moveTo(*Queues[below(Queues.size())]);
    default:
      return repeatBurst(Seed * 4 + below(4));
    }
  }

  std::mt19937 Random;
  std::vector<Stream *> Queues;
  Stream *Current = nullptr;
  Event *Baton = nullptr;
  std::vector<Cell> Cells;
};

TEST_P(RandomCalls, MatchSerialExecution) {
  useDevice(GetParam());
  std::string Seeds(environment("HIPSHOT_TEST_SEEDS"));
  long Graphs = count(Recorded.GraphLaunches, [&] {
    for (int Seed = 0;
         Seed != (Seeds.empty() ? 6 : std::stoi(Seeds)) && !HasFailure();
         ++Seed) {
      SCOPED_TRACE("seed " + std::to_string(Seed));
      runProgram(Seed);
    }
  });
  EXPECT_EQ(Graphs > 100, GetParam() == GatheringDevice);
}

INSTANTIATE_TEST_SUITE_P(Devices, RandomCalls,
                         testing::Range(0, int{DeviceCount}));

} // namespace hipshot::test
