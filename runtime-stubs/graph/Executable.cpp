#include "graph/Executable.h"

#include "device/Roster.h"
#include "graph/GraphMemory.h"
#include "memory/Memory.h"
#include "process/ThreadState.h"
#include "streams/StreamSet.h"

#include <utility>

namespace hipshot {

static bool isEventNode(const Operation &Work) {
  return std::holds_alternative<EventWait>(Work) ||
         std::holds_alternative<EventRecord>(Work);
}

/// The only device that can run Work, or null if any can.
static Device *deviceOf(const Operation &Work) {
  if (const auto *Call = std::get_if<KernelCall>(&Work))
    return Call->On;
  const auto *Call = std::get_if<LibraryCall>(&Work);
  return Call ? &Call->device() : nullptr;
}

static Status runEventNode(const Operation &Work, Stream &On) {
  const auto *Wait = std::get_if<EventWait>(&Work);
  Event *Marker;
  HIPSHOT_TRY(findEvent(
      Wait ? Wait->Handle : std::get<EventRecord>(Work).Handle, Marker));
  return Wait ? On.wait(*Marker) : On.record(*Marker);
}

Status Executable::create(const Graph &Source, uint64_t Flags,
                          std::unique_ptr<Executable> &Result) {
  Device *On;
  HIPSHOT_TRY(currentDevice(On));
  std::unique_ptr<Executable> Made(new Executable(Source.Id, Flags));
  // One without kernels may be launched on any of them.
  for (Device *Each : Device::all())
    Roster<Executable>::join(*Each, *Made);
  std::lock_guard Guard(Made->Lock);
  HIPSHOT_TRY(flatten(Source, Made->Nodes));
  Made->UserObjects = Source.allUserObjects();
  Made->States.resize(Made->Nodes.size());
  Made->Positions.reserve(Made->Nodes.size());
  for (uint32_t Position = 0; const FlatNode &Node : Made->Nodes) {
    if (std::holds_alternative<Allocate>(Node.Work) ||
        std::holds_alternative<Free>(Node.Work))
      Made->MemoryNodes.push_back(Position);
    Made->Positions[{Node.Scope, Node.Id}] = Position++;
    if (Device *Needed = deviceOf(Node.Work))
      On = Needed;
  }
  HIPSHOT_TRY(Made->prepare(*On));
  Result = std::move(Made);
  return {};
}

Executable::~Executable() {
  for (Device *Each : Device::all())
    Roster<Executable>::leave(*Each, *this);
  releaseAfterLaunches(std::move(UserObjects));
  releaseLocked();
}

void Executable::releaseAfterLaunches(UserObjectList Doomed) {
  Stream *Last = LastStream && !Doomed.empty()
                     ? streamsOf(*Home).findOwnStream(*LastStream)
                     : nullptr;
  if (!Last || Last->isIdle())
    return;
  auto *Kept = new UserObjectList(std::move(Doomed));
  auto Release = [](void *List) { delete static_cast<UserObjectList *>(List); };
  if (!Last->capture() && Last->callOnce({Release, Kept}).ok())
    return;
  Last->drain().print();
  Release(Kept);
}

Status Executable::locate(const GraphNode &Original, uint32_t &Position) const {
  std::vector<const GraphNode *> Path = {&Original};
  while (Path.back()->Owner.Id != SourceId)
    if (!Path.emplace_back(Path.back()->Owner.parent()))
      return Error::InvalidValue;
  for (uint32_t Scope = 0; !Path.empty(); Path.pop_back()) {
    const auto Found = Positions.find({Scope, Path.back()->Id});
    if (Found == Positions.end())
      return Error::InvalidValue;
    Position = Found->second;
    Scope = Position - Nodes[Position].Nested + 1;
  }
  return {};
}

void Executable::markEdited(uint32_t Position) {
  if (!std::exchange(States[Position].Edited, true))
    Edits.push_back(Position);
}

Status Executable::replace(uint32_t First, std::vector<FlatNode> Others,
                           Mismatch &Problem) {
  for (uint32_t Index = 0; Index < Others.size(); ++Index) {
    const FlatNode &Old = Nodes[First + Index], &New = Others[Index];
    // A child graph's roots follow the node that stands for its start.
    std::vector<uint32_t> Expected = New.Predecessors;
    for (uint32_t &From : Expected)
      From += First;
    if (Expected.empty() && First != 0)
      Expected = {First - 1};
    if (Old.Predecessors != Expected)
      Problem = {Mismatch::Topology, New.Id};
    else if (Old.Work.index() != New.Work.index() || Old.Nested != New.Nested)
      Problem = {Mismatch::NodeType, New.Id};
    if (Problem.Reason != Mismatch::None)
      return Error::GraphUpdateFailure;
  }
  BuffersCheckedAt.reset();
  for (uint32_t Position = First; FlatNode &New : Others) {
    Nodes[Position].Needs = std::move(New.Needs);
    if (Nodes[Position].Work != New.Work) {
      Nodes[Position].Work = std::move(New.Work);
      markEdited(Position);
    }
    ++Position;
  }
  return {};
}

Status Executable::set(const GraphNode &Original, Operation Work) {
  std::lock_guard Guard(Lock);
  uint32_t Position;
  HIPSHOT_TRY(locate(Original, Position));
  if (const auto *Child = std::get_if<ChildGraph>(&Work)) {
    std::vector<FlatNode> Others;
    HIPSHOT_TRY(flatten(*Child->Nodes, Others));
    const uint32_t First = Position - Others.size();
    Mismatch Problem;
    if (Others.size() + 1 != Nodes[Position].Nested ||
        !replace(First, std::move(Others), Problem).ok())
      return Error::InvalidValue;
    UserObjects.merge(Child->Nodes->allUserObjects());
    return {};
  }
  Nodes[Position].Needs = buffersOf(Work);
  if (findFreed(Nodes[Position].Needs))
    BuffersCheckedAt.reset();
  Nodes[Position].Work = std::move(Work);
  markEdited(Position);
  return {};
}

Status Executable::update(const Graph &Source, Mismatch &Problem) {
  std::vector<FlatNode> Others;
  HIPSHOT_TRY(flatten(Source, Others));
  std::lock_guard Guard(Lock);
  if (Others.size() != Nodes.size()) {
    Problem.Reason = Mismatch::Topology;
    return Error::GraphUpdateFailure;
  }
  HIPSHOT_TRY(replace(0, std::move(Others), Problem));
  releaseAfterLaunches(std::exchange(UserObjects, Source.allUserObjects()));
  return {};
}

Status Executable::setEnabled(const GraphNode &Original, bool Enabled) {
  std::lock_guard Guard(Lock);
  uint32_t Position;
  HIPSHOT_TRY(locate(Original, Position));
  if (std::exchange(States[Position].Enabled, Enabled) != Enabled)
    markEdited(Position);
  return {};
}

Status Executable::isEnabled(const GraphNode &Original, bool &Result) {
  std::lock_guard Guard(Lock);
  uint32_t Position;
  HIPSHOT_TRY(locate(Original, Position));
  Result = States[Position].Enabled;
  return {};
}

/// Each part runs after the one before, so edges between parts are implied.
void Executable::divide() {
  Parts.emplace_back();
  for (uint32_t Position = 0, First = 0; Position < Nodes.size(); ++Position) {
    if (isEventNode(Nodes[Position].Work)) {
      Parts.back().Closer = Position;
      Parts.emplace_back();
      First = Position + 1;
      continue;
    }
    std::vector<uint32_t> After;
    After.reserve(Nodes[Position].Predecessors.size());
    for (uint32_t From : Nodes[Position].Predecessors)
      if (From >= First)
        After.push_back(From - First);
    States[Position].Segment = Parts.size() - 1;
    States[Position].Index = Parts.back().Commands.add(std::move(After));
  }
}

Status Executable::guard(uint32_t Position) {
  const Operation &Work = Nodes[Position].Work;
  NodeState &State = States[Position];
  if (const Device *Needed = deviceOf(Work); Needed && Needed != Home)
    return {Error::InvalidDevice,
            "a graph holds a kernel for device " +
                std::to_string(Needed->index()) + " but would run on device " +
                std::to_string(Home->index()) +
                "; give each device its own graph and stream"};
  Command Checked;
  if (State.Enabled)
    HIPSHOT_TRY(toCommand(Work, Checked));
  const auto *Library = std::get_if<LibraryCall>(&Work);
  if (!isEventNode(Work))
    Parts[State.Segment].Commands.set(State.Index, Checked,
                                      Library ? &Library->recording() : nullptr,
                                      State.Edited);
  State.Edited = false;
  return {};
}

Status Executable::prepare(Device &On) {
  if (Home != &On) {
    releaseLocked();
    Home = &On;
    divide();
  }
  // After a failure, the next call starts over with every node.
  const uint64_t Epoch = allocationEpoch();
  if (std::exchange(GuardedAt, std::nullopt) == Epoch) {
    for (uint32_t Position : Edits)
      HIPSHOT_TRY(guard(Position));
  } else {
    for (uint32_t Position = 0; Position < Nodes.size(); ++Position)
      HIPSHOT_TRY(guard(Position));
  }
  Edits.clear();
  GuardedAt = Epoch;
  for (Part &Each : Parts)
    HIPSHOT_TRY(Each.Commands.commit(On));
  return {};
}

Status Executable::checkBuffers() {
  const uint64_t Epoch = bufferEpoch();
  if (BuffersCheckedAt == Epoch)
    return {};
  bool HasAll = true;
  for (uint32_t Position = 0; Position < Nodes.size(); ++Position)
    if (const Buffer *Freed = findFreed(Nodes[Position].Needs)) {
      if (States[Position].Enabled)
        return describeFreed(*Freed);
      // It may be enabled before the next launch.
      HasAll = false;
    }
  if (HasAll)
    BuffersCheckedAt = Epoch;
  return {};
}

/// Launches of one executable never overlap, whatever their streams.
Status Executable::followLastLaunch(Stream &On) {
  const std::optional<void *> Previous = std::exchange(LastStream, On.handle());
  if (!Previous || Previous == On.handle())
    return {};
  if (!Finished) {
    HIPSHOT_TRY(streamsOf(*Home).createEvent({.Timing = false}, Finished));
    // A stream that was destroyed has finished its work.
    if (Stream *Last = streamsOf(*Home).findOwnStream(*Previous))
      HIPSHOT_TRY(Last->capture() ? Home->backend().synchronize()
                                  : Last->record(*Finished));
  }
  return On.wait(*Finished);
}

void Executable::handOverMemory() {
  for (uint32_t Position : MemoryNodes) {
    if (const auto *Taken = std::get_if<Allocate>(&Nodes[Position].Work))
      Taken->Memory->setHeld(true);
    else
      std::get<Free>(Nodes[Position].Work).Memory->setHeld(false);
  }
}

Status Executable::launch(Stream &On) {
  if (StreamCapture *Capture = On.capture()) {
    Capture->invalidate();
    return {Error::CaptureUnsupported,
            "a graph was launched into a stream that is being captured; add "
            "it as a child graph instead"};
  }
  std::lock_guard Guard(Lock);
  HIPSHOT_TRY(checkBuffers());
  HIPSHOT_TRY(prepare(On.device()));
  HIPSHOT_TRY(followLastLaunch(On));
  handOverMemory();
  for (Part &Each : Parts) {
    HIPSHOT_TRY(Each.Commands.launch(On));
    if (Each.Closer)
      HIPSHOT_TRY(runEventNode(Nodes[*Each.Closer].Work, On));
  }
  return Finished ? On.record(*Finished) : Status();
}

Status Executable::upload(Stream &On) {
  std::lock_guard Guard(Lock);
  return prepare(On.device());
}

void Executable::releaseLocked() {
  if (Finished)
    streamsOf(*Home).destroy(*std::exchange(Finished, nullptr));
  Parts.clear();
  GuardedAt.reset();
  LastStream.reset();
  Home = nullptr;
}

void Executable::releaseCode(Device &On) {
  std::lock_guard Guard(Lock);
  if (Home == &On)
    releaseLocked();
}

} // namespace hipshot
