#include "Fixture.h"
#include "streams/Blocking.h"

namespace hipshot::test {

using Streams = RuntimeTest;

TEST_F(Streams, NullStreamWaitsOnlyForStreamsWithWork) {
  useDevice(BareDevice);
  std::vector<Stream *> Idle(200);
  for (Stream *&Each : Idle)
    Each = &makeStream(StreamKind::Blocking);
  Stream &Null = makeStream(StreamKind::Null);
  Cell State = makeCell();
  burst(*Idle[7], State, 3);
  EXPECT_EQ(count(Recorded.EventWaits, [&] { burst(Null, State, 50); }), 1);
  EXPECT_EQ(count(Recorded.EventWaits, [&] { burst(*Idle[9], State, 50); }), 1);
  EXPECT_OK(Null.synchronize());
  EXPECT_EQ(*State.Address, State.Want);
}

TEST_F(Streams, StaleAndWildHandlesAreRefused) {
  Stream *Queue = &makeStream();
  Event *Marker = &makeEvent();
  void *Handles[] = {Queue->handle(), Marker->handle(),
                     reinterpret_cast<void *>(0x1235),
                     reinterpret_cast<void *>(-8)};
  EXPECT_OK(streamsOf(*On).destroy(*Queue));
  streamsOf(*On).destroy(*Marker);
  for (void *Handle : Handles) {
    EXPECT_EQ(findStream(Handle, Queue).code(), Error::InvalidHandle);
    EXPECT_EQ(findEvent(Handle, Marker).code(), Error::InvalidHandle);
  }
}

TEST_F(Streams, EventIsCompleteUntilRecordedAndHasNoTimeUntilReached) {
  Event &Start = makeEvent(), &End = makeEvent();
  Stream &Queue = makeStream();
  float Time = 0;
  EXPECT_OK(End.query());
  EXPECT_EQ(End.millisecondsSince(Start, Time).code(), Error::InvalidHandle);
  EXPECT_OK(Queue.record(Start));
  EXPECT_OK(Queue.record(End));
  EXPECT_EQ(End.millisecondsSince(Start, Time).code(), Error::NotReady);
  EXPECT_OK(End.synchronize());
  EXPECT_OK(End.millisecondsSince(Start, Time));
}

TEST_F(Streams, LaunchIsCheckedAtTheCall) {
  Cell State = makeCell();
  auto Try = [&](LaunchShape Shape) {
    return launch(Code.Descriptors[Plain], nullptr,
                  {State.Address, State.Address, 1}, Shape);
  };
  EXPECT_EQ(Try({{1, 1, 65}, {}}), Error::InvalidConfiguration);
  EXPECT_EQ(Try({{}, {16, 17}}), Error::InvalidConfiguration);
  EXPECT_EQ(Try({{}, {0}}), Error::InvalidConfiguration);
  EXPECT_EQ(Try({{}, {}, 4097}), Error::InvalidValue);
  EXPECT_OK(Try({{1024}, {16, 16}, 4096}));
}

TEST_F(Streams, CopyAndFillStayWithinAllocations) {
  Stream &Queue = makeStream();
  Cell State = makeCell();
  Word Host[2] = {};
  EXPECT_EQ(Queue.copy({Host, State.Address, sizeof Host}).code(),
            Error::InvalidValue);
  EXPECT_EQ(Queue.fill({State.Address, 0, 1, 1, 3, SIZE_MAX / 2 + 1}).code(),
            Error::InvalidValue);
  EXPECT_EQ(Queue.copy({nullptr, Host, 1}).code(), Error::InvalidValue);
  EXPECT_OK(Queue.copy({nullptr, nullptr, 0}));
}

TEST_F(Streams, BlockingFillWaitsUnlessItBeginsDeviceMemoryOfItsOwnDevice) {
  Stream &Queue = makeStream();
  auto Waits = [&](Word *Cell, size_t Offset) {
    char *To = reinterpret_cast<char *>(Cell) + Offset;
    EXPECT_OK(Queue.fill({To, 9, 1, 1}));
    EXPECT_OK(finishBlockingFill(Queue, To));
    return *To == 9;
  };
  EXPECT_FALSE(Waits(makeCell().Address, 0));
  EXPECT_TRUE(Waits(makeCell().Address, 1));
  EXPECT_TRUE(Waits(makeCell(1, MemoryKind::Pinned).Address, 0));
  useDevice(DirectDevice);
  EXPECT_TRUE(Waits(makeCell().Address, 0));
}

TEST_F(Streams, CopyBetweenDevicesFollowsTheWorkOfBoth) {
  Stream &Producer = makeStream(StreamKind::Blocking);
  Cell Source = makeCell();
  burst(Producer, Source, 3);
  useDevice(BareDevice);
  Cell Target = makeCell();
  EXPECT_OK(copyBlocking(makeStream(StreamKind::Null),
                         {Target.Address, Source.Address, sizeof(Word)}));
  EXPECT_EQ(*Target.Address, Source.Want);
}

TEST_F(Streams, ConfigurationsNestAndSurviveAbandonedOnes) {
  CallConfiguration Top;
  for (uint32_t Depth = 0; Depth <= MaxLaunchNesting; ++Depth)
    pushConfiguration({{{Depth}, {}}});
  for (uint32_t Depth = MaxLaunchNesting; Depth != 0; --Depth) {
    EXPECT_OK(popConfiguration(Top));
    EXPECT_EQ(Top.Shape.Grid.X, Depth);
  }
  EXPECT_EQ(popConfiguration(Top).code(), Error::MissingConfiguration);
  EXPECT_EQ(popConfiguration(Top).code(), Error::MissingConfiguration);
}

} // namespace hipshot::test
