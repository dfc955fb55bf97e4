#include "RecordingBackend.h"

#include "Simulator.h"
#include "backends/Backends.h"
#include "memory/Allocations.h"

#include <algorithm>
#include <set>

#include <malloc.h>

namespace hipshot::test {

namespace {

struct BackendCall {
  BackendCall() { InsideBackend = true; }
  ~BackendCall() { InsideBackend = false; }
};

struct RecordingEvent : BackendEvent {
  Status query() override {
    return point().isReached() ? Error::None : Error::NotReady;
  }
  Status synchronize() override {
    point().reach();
    return {};
  }
  Status millisecondsSince(BackendEvent &, float &Result) override {
    Result = 1;
    return {};
  }
  Timeline::Point point() {
    std::lock_guard Lock(Mutex);
    return Latest;
  }

  std::mutex Mutex;
  Timeline::Point Latest;
};

struct RecordingModule : BackendModule {
  Status findFunction(const std::string &Name, const KernelFacts &Facts,
                      std::unique_ptr<BackendFunction> &Result) override {
    Result = std::make_unique<SimulatedFunction>(Facts, Name != Facts.Name);
    return {};
  }
  Status findVariable(const std::string &, void *&Address, size_t &) override {
    Address = &Variable;
    return {};
  }

  Word Variable = 0;
};

/// Null unless Work launches a kernel.
SimulatedFunction *entryOf(const Command &Work) {
  const auto *Kernel = std::get_if<Dispatch>(&Work);
  return Kernel ? static_cast<SimulatedFunction *>(Kernel->Entry) : nullptr;
}

/// Keeps the stack size and the shared memory limits that it was built with.
struct RecordingGraph : BackendGraph {
  RecordingGraph(std::span<const GraphStep> Steps, size_t StackSize)
      : StackSize(StackSize) {
    for (const GraphStep &Step : Steps) {
      Tasks.emplace_back(Step.Work, Step.Predecessors);
      SimulatedFunction *Entry = entryOf(Step.Work);
      SharedLimits.push_back(Entry ? Entry->SharedLimit.load() : 0);
    }
    ++Recorded.LiveGraphs;
    Recorded.ForkedGraphs += std::ranges::count_if(Tasks, [](const Task &Each) {
                               return Each.Predecessors.empty();
                             }) > 1;
  }
  ~RecordingGraph() override { --Recorded.LiveGraphs; }

  Status update(uint32_t Step, const Command &Work) override {
    BackendCall Scope;
    if (SimulatedFunction *Entry = entryOf(Work);
        Entry && Entry == entryOf(Tasks[Step].Work))
      EXPECT_LE(std::get<Dispatch>(Work).Shape.SharedBytes, SharedLimits[Step]);
    Tasks[Step] = Task(Work, Tasks[Step].Predecessors);
    ++Recorded.Patches;
    return {};
  }

  std::vector<Task> Tasks;
  const size_t StackSize;
  std::vector<size_t> SharedLimits;
};

class RecordingStream;

/// One device's streams, and what they share.
struct StreamGroup {
  std::vector<Timeline::Point> ends(bool (*Includes)(StreamKind));

  std::mutex Mutex;
  std::set<RecordingStream *> Members;
  std::atomic<size_t> StackSize = 0;
  int Number = 0;
};

class RecordingStream : public BackendStream {
public:
  RecordingStream(StreamGroup &Siblings, StreamKind Kind, bool OrdersNullStream)
      : Kind(Kind), Siblings(Siblings), OrdersNullStream(OrdersNullStream) {
    std::lock_guard Lock(Siblings.Mutex);
    Siblings.Members.insert(this);
  }
  ~RecordingStream() override {
    std::lock_guard Lock(Siblings.Mutex);
    Siblings.Members.erase(this);
  }

  Status dispatch(const Dispatch &Work) override {
    BackendCall Scope;
    ++Recorded.DirectLaunches;
    EXPECT_LE(Work.Shape.SharedBytes, entryOf(Work)->SharedLimit);
    return add({Task(Work)}, Siblings.StackSize);
  }
  Status copy(const Copy &Work) override {
    ++Recorded.Copies;
    return Recorded.HasFault ? Error::IllegalAddress : add({Task(Work)});
  }
  Status fill(const Fill &Work) override {
    ++Recorded.Fills;
    return add({Task(Work)});
  }
  Status call(const HostCall &Work) override { return add({Task(Work)}); }
  Status launchGraph(BackendGraph &Graph) override {
    BackendCall Scope;
    ++Recorded.GraphLaunches;
    const auto &Built = static_cast<RecordingGraph &>(Graph);
    return add(Built.Tasks, Built.StackSize);
  }
  Status record(BackendEvent &Marker) override {
    Line->add({}, implicitWaits());
    auto &Event = static_cast<RecordingEvent &>(Marker);
    std::lock_guard Lock(Event.Mutex);
    Event.Latest = Line->end();
    return {};
  }
  Status wait(BackendEvent &Marker) override {
    ++Recorded.EventWaits;
    Line->add({}, {static_cast<RecordingEvent &>(Marker).point()});
    return {};
  }
  Status query() override {
    return Line->end().isReached() ? Error::None : Error::NotReady;
  }
  Status synchronize() override {
    BackendCall Scope;
    ++Recorded.StreamWaits;
    Line->add({}, implicitWaits());
    Line->end().reach();
    return {};
  }

  const StreamKind Kind;
  const std::shared_ptr<Timeline> Line = std::make_shared<Timeline>();

private:
  std::vector<Timeline::Point> implicitWaits() {
    if (!OrdersNullStream || Kind == StreamKind::NonBlocking)
      return {};
    if (Kind == StreamKind::Null)
      return Siblings.ends([](auto Of) { return Of == StreamKind::Blocking; });
    return Siblings.ends([](auto Of) { return Of == StreamKind::Null; });
  }

  Status add(std::vector<Task> Tasks, size_t StackSize = 0) {
    if (Word Failing = Recorded.FailingKey;
        Failing != 0 && std::ranges::any_of(Tasks, [&](const Task &Each) {
          return Each.Arguments.Key == Failing;
        }))
      return {Error::LaunchOutOfResources, "the launch was told to fail"};
    long Kernels = 0;
    bool FollowsOutsideWrites = false;
    for (Task &Each : Tasks)
      if (const auto *Kernel = std::get_if<Dispatch>(&Each.Work)) {
        std::optional<Allocation> Written = findAllocation(Each.Arguments.To);
        Each.WritesOutside = !Written || Written->Kind != MemoryKind::Device ||
                             Written->Owner->index() != Siblings.Number;
        // Only at its end does a graph show its writes to the host.
        bool Signals = entryOf(Each.Work)->Facts.Observable || Each.Transfer ||
                       (Written && Written->Kind == MemoryKind::Pinned);
        EXPECT_FALSE(Signals && FollowsOutsideWrites);
        FollowsOutsideWrites |= Each.WritesOutside;
        Each.StackSize = StackSize;
        ++Kernels;
        Recorded.Transfers += Each.Transfer.has_value();
        Recorded.Chained += Kernel->Attributes.Chained;
        Recorded.Variants +=
            static_cast<SimulatedFunction *>(Kernel->Entry)->IsVariant;
      }
    Line->add(std::move(Tasks), implicitWaits());
    Recorded.Kernels += Kernels;
    return {};
  }

  StreamGroup &Siblings;
  bool OrdersNullStream;
};

std::vector<Timeline::Point> StreamGroup::ends(bool (*Includes)(StreamKind)) {
  std::lock_guard Lock(Mutex);
  std::vector<Timeline::Point> Ends;
  for (RecordingStream *Member : Members)
    if (Includes(Member->Kind))
      Ends.push_back(Member->Line->end());
  return Ends;
}

class RecordingDevice : public BackendDevice {
public:
  explicit RecordingDevice(int Number) {
    Streams.Number = Number;
    Info.Name = "the recording device";
    Info.Architecture = "recorded";
    Info.Multiprocessors = 4;
    Info.MaxBlockThreads = Info.MaxMultiprocessorThreads = 1024;
    Info.MaxBlock = Info.MaxGrid = {1024, 1024, 64};
    Info.GlobalBytes = DeviceBytes;
    Info.MaxBlockSharedBytes = 4096;
    Traits.OrdersNullStream = Traits.Graphs = Traits.Chains =
        Traits.ReusesMemory = Number != BareDevice;
    Traits.Gathers = Number == GatheringDevice;
    using namespace std::chrono_literals;
    Traits.Costs = {4us, 1500ns, 600ns, 2us, 20us, 6us, 120us};
    if (Number != BareDevice)
      Traits.Staging = {3,        ShortCopy, ShortCopy, ShortCopy, LongCopy / 8,
                        LongCopy, ShortCopy};
  }

  int rankImage(std::string_view Processor) override {
    return Processor == "generic";
  }
  std::string extractFacts(std::string_view Image) override {
    return std::string(Image);
  }
  std::string_view transferImage() override { return "transfers"; }
  Status loadModule(std::string_view, const ImageFacts &,
                    std::unique_ptr<BackendModule> &Result) override {
    Result = std::make_unique<RecordingModule>();
    return {};
  }

  Status allocate(MemoryKind, size_t Size, unsigned, void *&Result) override {
    auto Fits = [&] { return Size <= freeBytes(); };
    if (!(Fits() || (MakeRoom() && Fits())) ||
        posix_memalign(&Result, 256, Size) != 0)
      return Error::OutOfMemory;
    ++Recorded.Allocations;
    ++Recorded.LiveBlocks;
    Recorded.LiveBytes += malloc_usable_size(Result);
    return {};
  }
  Status registerHost(void *Host, size_t Size, void *&Mapped) override {
    Recorded.RegisteredBytes += Size;
    Mapped = Host;
    return {};
  }
  Status release(MemoryKind Kind, void *Base) override {
    if (Kind == MemoryKind::Registered)
      return {};
    --Recorded.LiveBlocks;
    Recorded.LiveBytes -= malloc_usable_size(Base);
    std::free(Base);
    return {};
  }
  Status memoryUse(size_t &Free, size_t &Total) override {
    Free = freeBytes();
    Total = Info.GlobalBytes;
    return {};
  }
  bool knowsAddress(const void *Address) override {
    return Address == Recorded.ForeignMemory;
  }

  Status createStream(StreamKind Kind, int,
                      std::unique_ptr<BackendStream> &Result) override {
    Result = std::make_unique<RecordingStream>(Streams, Kind,
                                               Traits.OrdersNullStream);
    return {};
  }
  Status createEvent(EventOptions,
                     std::unique_ptr<BackendEvent> &Result) override {
    Result = std::make_unique<RecordingEvent>();
    return {};
  }
  Status createGraph(std::span<const GraphStep> Steps,
                     std::unique_ptr<BackendGraph> &Result) override {
    Result = std::make_unique<RecordingGraph>(Steps, Streams.StackSize);
    return {};
  }
  bool hasOtherClients() override { return Recorded.OtherClients; }

  Status synchronize() override {
    ++Recorded.DeviceWaits;
    for (const Timeline::Point &End : Streams.ends([](auto) { return true; }))
      End.reach();
    return {};
  }
  Status setLimit(Limit, size_t Value) override {
    Streams.StackSize = Value;
    return {};
  }
  Status checkFault() override {
    return Recorded.HasFault ? Error::IllegalAddress : Error::None;
  }
  Status reset() override { return setLimit(Limit::StackSize, 0); }

private:
  static size_t freeBytes() {
    return std::max(Recorded.Room - Recorded.LiveBytes, 0L);
  }

  StreamGroup Streams;
};

} // namespace

static Status openRecordingDevices(BackendDevices &Result) {
  // However few CPUs the machine has.
  setenv("HIPSHOT_COPY_THREADS", "3", /*replace=*/0);
  for (int Number = 0; Number != DeviceCount; ++Number)
    Result.push_back(std::make_unique<RecordingDevice>(Number));
  return {};
}

static Status openNothing(BackendDevices &) {
  return {Error::NoDevice, "it is absent"};
}

static std::atomic<int64_t> Nanoseconds = 1;

void advanceTime(gather::Time Step) { Nanoseconds += Step.count(); }

} // namespace hipshot::test

hipshot::gather::Time hipshot::gather::now() {
  return Time(test::Nanoseconds.load(std::memory_order_relaxed));
}

std::span<const hipshot::Backend> hipshot::backends() {
  static constexpr Backend All[] = {
      {"absent", "absent", test::openNothing},
      {"other", "other", test::openRecordingDevices},
      {"recorded", "recorded", test::openRecordingDevices}};
  return All;
}
