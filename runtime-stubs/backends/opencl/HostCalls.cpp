#include "backends/opencl/HostCalls.h"

namespace hipshot::opencl {

HostCalls::HostCalls(Services &Support)
    : Worker([this, &Support] { run(Support); }) {}

HostCalls::~HostCalls() {
  {
    std::lock_guard Lock(Mutex);
    Stopping = true;
  }
  Changed.notify_one();
  Worker.join();
}

void HostCalls::add(Job Next) {
  std::lock_guard Lock(Mutex);
  Jobs.push_back(std::move(Next));
  Changed.notify_one();
}

void HostCalls::run(Services &Support) {
  for (;;) {
    std::unique_lock Lock(Mutex);
    Changed.wait(Lock, [&] { return Stopping || !Jobs.empty(); });
    if (Jobs.empty())
      return;
    auto [After, Call, Returned] = std::move(Jobs.front());
    Jobs.pop_front();
    Lock.unlock();

    waitFor(After);
    // What earlier kernels printed comes first. A failure is reported later.
    (void)Support.poll();
    Call.Function(Call.Data);
    api(Returned.get()).clSetUserEventStatus(Returned.get(), CL_COMPLETE);
  }
}

} // namespace hipshot::opencl
