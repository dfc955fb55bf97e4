#pragma once

#include "backends/opencl/Services.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace hipshot::opencl {

/// Runs one stream's host functions on a thread of its own, since they may
/// block, and the driver's few threads must not.
class HostCalls {
public:
  struct Job {
    EventRef After;
    HostCall Call;
    /// A user event, which is completed once the call has returned.
    EventRef Returned;
  };

  explicit HostCalls(Services &Support);
  /// Runs the jobs that are left.
  ~HostCalls();

  void add(Job Next);

private:
  void run(Services &Support);

  std::mutex Mutex;
  std::condition_variable Changed;
  std::deque<Job> Jobs;
  bool Stopping = false;
  std::thread Worker;
};

} // namespace hipshot::opencl
