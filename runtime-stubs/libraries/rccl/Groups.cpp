// Gives NCCL's work its place in the streams. A call outside any group is made
// a group of its own.
#include "libraries/common/Platform.h"
#include "libraries/common/StreamWork.h"
#include "libraries/rccl/Nccl.h"

#include <deque>
#include <utility>
#include <vector>

using namespace hipshot::libraries;
using namespace hipshot::libraries::collective;

namespace {

/// A command that has begun.
struct OpenCommand {
  int Device;
  hipStream_t Stream;
  void *Native;
};

struct Group {
  unsigned Depth = 0;
  std::vector<OpenCommand> Commands;
  /// What to do once the outermost group has ended well.
  std::vector<std::function<void()>> Sequels;
};

thread_local Group ThisGroup;

} // namespace

static ncclResult_t startGroup() {
  const ncclResult_t Result = forward("ncclGroupStart");
  ThisGroup.Depth += Result == ncclSuccess;
  return Result;
}

static ncclResult_t endGroup(const char *Name) {
  if (ThisGroup.Depth == 0 || --ThisGroup.Depth != 0)
    return forward("ncclGroupEnd");
  const Group Ended = std::exchange(ThisGroup, {});
  // Launches made within the group come before its work.
  std::deque<TracedCall> Traced;
  for (const OpenCommand &Each : Ended.Commands) {
    const DeviceVisit Visit(Each.Device);
    Traced.emplace_back(Each.Stream, Name);
    queueNatively(Each.Stream, Name, false, [](void *) { return false; });
  }
  ncclResult_t Result = forward("ncclGroupEnd");
  for (const OpenCommand &Each : Ended.Commands) {
    const DeviceVisit Visit(Each.Device);
    if (hipshotStreamEndNative(Each.Stream, Each.Native, Name) != hipSuccess &&
        Result == ncclSuccess)
      Result = ncclUnhandledCudaError;
  }
  if (Result == ncclSuccess)
    for (const auto &Sequel : Ended.Sequels)
      Sequel();
  return Result;
}

ncclResult_t collective::inGroup(const char *Symbol,
                                 const std::function<ncclResult_t()> &Body) {
  if (const ncclResult_t Started = startGroup())
    return Started;
  const ncclResult_t Result = Body(), Ended = endGroup(Symbol);
  return Result == ncclSuccess ? Ended : Result;
}

void collective::afterGroup(std::function<void()> Sequel) {
  ThisGroup.Sequels.push_back(std::move(Sequel));
}

ncclResult_t
collective::queue(const char *Symbol, ncclComm_t Members, hipStream_t Stream,
                  const std::function<ncclResult_t(void *)> &Queue) {
  return inGroup(Symbol, [&] {
    OpenCommand Wanted = {0, Stream, nullptr};
    if (const ncclResult_t Found = findDevice(Members, Wanted.Device))
      return Found;
    for (const OpenCommand &Each : ThisGroup.Commands)
      if (Each.Device == Wanted.Device && Each.Stream == Stream)
        return Queue(Each.Native);
    // The null stream is that of the communicator's device.
    const DeviceVisit Visit(Wanted.Device);
    if (hipshotStreamBeginNative(Stream, &Wanted.Native) != hipSuccess)
      return ncclUnhandledCudaError;
    return Queue(ThisGroup.Commands.emplace_back(Wanted).Native);
  });
}

ncclResult_t ncclGroupStart() {
  return platform() == Platform::Nvidia ? startGroup() : forward(__func__);
}

ncclResult_t ncclGroupEnd() {
  return platform() == Platform::Nvidia ? endGroup(__func__)
                                        : forward(__func__);
}
