#include "libraries/common/StreamWork.h"

#include <cstdlib>
#include <memory>

namespace hipshot::libraries {

using HostWork = std::function<void()>;

static void runWork(void *Work) { (*static_cast<HostWork *>(Work))(); }

static void deleteWork(void *Work) { delete static_cast<HostWork *>(Work); }

static void runAndDeleteWork(void *Work) {
  runWork(Work);
  deleteWork(Work);
}

bool isCapturing(hipStream_t Stream) {
  hipStreamCaptureStatus State = hipStreamCaptureStatusNone;
  return hipStreamIsCapturing(Stream, &State) == hipSuccess &&
         State != hipStreamCaptureStatusNone;
}

static bool captureOnHost(hipStream_t Stream, std::unique_ptr<HostWork> Work) {
  hipStreamCaptureStatus State = hipStreamCaptureStatusNone;
  hipGraph_t Graph = nullptr;
  hipUserObject_t Owner = nullptr;
  if (hipStreamGetCaptureInfo_v2(Stream, &State, nullptr, &Graph) !=
          hipSuccess ||
      hipUserObjectCreate(&Owner, Work.get(), deleteWork, 1,
                          hipUserObjectNoDestructorSync) != hipSuccess)
    return false;
  void *Data = Work.release();
  const bool Queued = hipGraphRetainUserObject(Graph, Owner) == hipSuccess &&
                      hipLaunchHostFunc(Stream, runWork, Data) == hipSuccess;
  return hipUserObjectRelease(Owner) == hipSuccess && Queued;
}

bool queueOnHost(hipStream_t Stream, HostWork Work) {
  auto Owned = std::make_unique<HostWork>(std::move(Work));
  if (isCapturing(Stream))
    return captureOnHost(Stream, std::move(Owned));
  HostWork *Data = Owned.release();
  if (hipLaunchHostFunc(Stream, runAndDeleteWork, Data) == hipSuccess)
    return true;
  deleteWork(Data);
  return false;
}

bool makeContextCurrent() {
  int Device = 0;
  return hipGetDevice(&Device) == hipSuccess &&
         hipSetDevice(Device) == hipSuccess;
}

TracedCall::TracedCall(hipStream_t Stream, const char *Name) {
  static const bool Traces = std::getenv("HIPSHOT_TRACE");
  if (Traces && !isCapturing(Stream))
    (void)hipshotRegionStart(&Region, Name, Stream);
}

TracedCall::~TracedCall() {
  if (Region && hipshotRegionStop(Region) == hipSuccess)
    (void)hipshotRegionDestroy(Region);
}

} // namespace hipshot::libraries
