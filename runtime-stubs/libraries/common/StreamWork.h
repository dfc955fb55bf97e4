// Giving a library's work its place in a stream.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hipshot/interop.h>
#include <hipshot/profiler.h>

#include <functional>

namespace hipshot::libraries {

bool isCapturing(hipStream_t Stream);

/// Runs Work on a thread of the host's, in Stream's order. If Stream is being
/// captured, its graph owns Work and runs it at each launch.
bool queueOnHost(hipStream_t Stream, std::function<void()> Work);

/// NVIDIA's libraries take their device from the thread's context.
bool makeContextCurrent();

/// Calls Queue with the CUstream on which one of NVIDIA's libraries must queue
/// its work, which becomes the command Name of Stream. Returns Queue's status,
/// or Failure if the stream refuses.
template <class Status, class Function>
Status queueNatively(hipStream_t Stream, const char *Name, Status Failure,
                     Function Queue) {
  void *Native = nullptr;
  if (hipshotStreamBeginNative(Stream, &Native) != hipSuccess)
    return Failure;
  const Status Result = Queue(Native);
  const bool Ended = hipshotStreamEndNative(Stream, Native, Name) == hipSuccess;
  return Ended || Result != Status() ? Result : Failure;
}

/// Device memory that lasts, in a stream's order, while this lives.
class StreamBlock {
public:
  explicit StreamBlock(hipStream_t Stream) : Stream(Stream) {}
  StreamBlock(const StreamBlock &) = delete;
  ~StreamBlock() {
    if (Base)
      (void)hipFreeAsync(Base, Stream);
  }

  bool allocate(size_t Bytes) {
    return hipMallocAsync(&Base, Bytes, Stream) == hipSuccess;
  }

  void *Base = nullptr;

private:
  hipStream_t Stream;
};

/// While it lives, what is queued on Stream has that name in a trace.
class TracedCall {
public:
  TracedCall(hipStream_t Stream, const char *Name);
  TracedCall(const TracedCall &) = delete;
  ~TracedCall();

private:
  hipshotRegion_t Region = nullptr;
};

} // namespace hipshot::libraries
