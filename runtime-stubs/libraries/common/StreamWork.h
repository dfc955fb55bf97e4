// Giving a library's work its place in a stream.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hipshot/profiler.h>

#include <functional>
#include <string>

namespace hipshot::libraries {

/// Runs Work on a thread of the host's, in Stream's order. If Stream is being
/// captured, its graph owns Work and runs it at each launch.
bool queueOnHost(hipStream_t Stream, std::function<void()> Work);

/// NVIDIA's libraries take their device from the thread's context.
bool makeContextCurrent();

/// Finds the CUstream on which NVIDIA's libraries must queue their work. It
/// refuses a stream that is being captured, and says that Routine was not run.
bool findNativeStream(hipStream_t Stream, const std::string &Routine,
                      void *&Result);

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
