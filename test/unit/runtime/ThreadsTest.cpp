// Runs under ThreadSanitizer.
#include "Fixture.h"

#include "code/TableGuard.h"
#include "graph/Capture.h"
#include "graph/Executable.h"
#include "profile/TimedRegion.h"
#include "streams/Blocking.h"

#include <functional>

namespace hipshot::test {

class Threads : public RuntimeTest, public testing::WithParamInterface<int> {
protected:
  Threads() { useDevice(GetParam()); }

  /// Runs Work on four threads, while another keeps calling Disturb.
  void race(const std::function<void()> &Work,
            const std::function<void()> &Disturb) {
    auto OnDevice = [](const std::function<void()> &Act) {
      return std::jthread([Act] {
        EXPECT_OK(setCurrentDevice(GetParam()));
        Act();
      });
    };
    std::atomic<bool> Done = false;
    std::jthread Disturber = OnDevice([&] {
      for (; !Done; std::this_thread::sleep_for(200us)) {
        advanceTime(25us);
        Disturb();
      }
    });
    std::vector<std::jthread> Workers(4);
    for (std::jthread &Worker : Workers)
      Worker = OnDevice(Work);
    Workers.clear();
    Done = true;
  }

  void pingPong(Stream &Queue, const std::function<Status()> &Wait) {
    Cell From = makeCell(), To = makeCell();
    for (int Index = 1; Index <= 600; ++Index) {
      step(Queue, KernelKind(Index % 3), From, To, Index);
      std::swap(From, To);
      if (Index % 60 == 0) {
        EXPECT_OK(Wait());
        EXPECT_EQ(*From.Address, From.Want);
      }
    }
  }
};

TEST_P(Threads, ShareOneStream) {
  Stream &Queue = makeStream();
  race([&] { pingPong(Queue, [&] { return Queue.synchronize(); }); },
       [&] { (void)Queue.query(); });
}

TEST_P(Threads, UseOwnStreamsBesideTheNullStream) {
  Cell State = makeCell();
  race(
      [&] {
        Stream *Own = nullptr;
        EXPECT_OK(streamsOf(*On).perThreadStream(Own));
        pingPong(*Own, [&] { return On->synchronize(); });
      },
      [&] { burst(makeStream(StreamKind::Null), State, 3); });
  EXPECT_OK(On->synchronize());
  EXPECT_EQ(*State.Address, State.Want);
}

TEST_P(Threads, LaunchWhileAllocationsAndLibrariesComeAndGo) {
  race(
      [&] {
        Stream &Own = makeStream();
        Event &End = makeEvent();
        pingPong(Own, [&] {
          HIPSHOT_TRY(Own.record(End));
          return End.synchronize();
        });
        streamsOf(*On).destroy(End);
        EXPECT_OK(streamsOf(*On).destroy(Own));
      },
      [&] {
        TestImage Library;
        Cell Brief = makeCell();
        EXPECT_OK(launch(Library.Descriptors[WithTable], nullptr,
                         {Brief.Address, Brief.Address, 1}));
        EXPECT_OK(release(*findAllocation(Brief.Address)));
      });
}

TEST_P(Threads, CaptureReplayAndTimeWhileLibrariesComeAndGo) {
  race(
      [&] {
        Stream &Own = makeStream();
        Cell State = makeCell();
        for (int Round = 0; Round != 30; ++Round) {
          Graph Source, *Captured = nullptr;
          std::unique_ptr<Executable> Exec;
          std::unique_ptr<TimedRegion> Region;
          float Milliseconds = 0;
          EXPECT_OK(Capture::begin(Own, false, &Source, {}));
          burst(Own, State, 4);
          EXPECT_OK(Capture::of(Own)->end(Own, Captured));
          EXPECT_OK(Executable::create(Source, 0, Exec));
          EXPECT_OK(TimedRegion::start(Own, "replay", Region));
          EXPECT_OK(Exec->launch(Own));
          EXPECT_OK(Region->stop());
          EXPECT_OK(Region->milliseconds(Milliseconds));
          EXPECT_EQ(*State.Address, State.Want);
        }
      },
      [&] {
        TestImage Library;
        Word *Brief = makeCell().Address;
        EXPECT_OK(
            launch(Library.Descriptors[Plain], nullptr, {Brief, Brief, 1}));
      });
}

TEST_P(Threads, NeverLowerTheSharedMemoryLimit) {
  std::atomic<size_t> Bytes = 1024;
  race(
      [&] {
        Stream &Own = makeStream();
        Cell State = makeCell();
        for (int Index = 0; Index != 700; ++Index)
          step(Own, Plain, State, State, Index, 1, ++Bytes);
        EXPECT_OK(Own.synchronize());
        EXPECT_EQ(*State.Address, State.Want);
      },
      [] {});
}

TEST_P(Threads, NeverGetAnotherLaunchsGuardAnswer) {
  const KernelFacts Facts = testFacts().Kernels[WithTable];
  TableGuard Shared(Facts, Facts.Variants[0], {});
  Cell Cells[] = {makeCell(), makeCell(), makeCell(), makeCell()};
  race(
      [&] {
        for (int Index = 0; Index != 10000; ++Index) {
          StirArguments Arguments{Cells[Index % 4].Address,
                                  Cells[Index / 4 % 4].Address, 0};
          ASSERT_EQ(Shared.admits(&Arguments), Arguments.From != Arguments.To);
        }
      },
      [&] { makeCell(); });
}

TEST_P(Threads, CopyAndFillInMemoryThatIsReused) {
  std::atomic<unsigned> Seed = 0;
  race(
      [&] {
        Stream &Own = makeStream();
        Cell State = makeCell();
        for (int Round = 0; Round != 40; ++Round) {
          std::string In = noise(LongCopy + Round, ++Seed), Out(In.size(), 0);
          char *Block = take(In.size());
          EXPECT_OK(copyBlocking(Own, {Block, In.data(), In.size()}));
          burst(Own, State, 2);
          EXPECT_OK(Own.fill({Block, uint32_t(In[0] = 7), 1, 1}));
          EXPECT_OK(copyBlocking(Own, {Out.data(), Block, In.size()}));
          EXPECT_TRUE(In == Out);
          give(Block);
        }
      },
      [&] { On->backend().MakeRoom(); });
}

INSTANTIATE_TEST_SUITE_P(Devices, Threads,
                         testing::Values(GatheringDevice, BareDevice));

} // namespace hipshot::test
