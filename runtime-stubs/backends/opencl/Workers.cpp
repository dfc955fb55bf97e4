#include "backends/opencl/Workers.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace hipshot::opencl {
namespace {

/// Not thread-local, since a first use of that may allocate.
struct KnownWorker : Worker {
  pid_t Thread = 0;
  const KnownWorker *Next = nullptr;
};
std::atomic<const KnownWorker *> KnownWorkers;

void provideSignalStack() {
  // The program's own handler runs on it too.
  constexpr size_t Bytes = size_t{1} << 20;
  stack_t Stack{};
  sigaltstack(nullptr, &Stack);
  if (!(Stack.ss_flags & SS_DISABLE))
    return;
  Stack = {mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0),
           0, Bytes};
  if (Stack.ss_sp != MAP_FAILED)
    sigaltstack(&Stack, nullptr);
}

/// Each worker waits here for the others, so that none comes twice.
class Meeting {
public:
  explicit Meeting(size_t Expected) : Missing(Expected) {}

  void attend() {
    // PoCL's basic device has no threads of its own.
    if (gettid() == Convener || thisWorker())
      return;
    provideSignalStack();
    auto *Own = new KnownWorker;
    pthread_attr_t Attributes;
    if (pthread_getattr_np(pthread_self(), &Attributes) == 0) {
      void *Limit = nullptr;
      pthread_attr_getstack(&Attributes, &Limit, &Own->StackBytes);
      pthread_attr_destroy(&Attributes);
      Own->StackLimit = reinterpret_cast<uintptr_t>(Limit);
    }
    Own->Thread = gettid();

    std::unique_lock Lock(Mutex);
    Own->Next = KnownWorkers;
    KnownWorkers = Own;
    if (--Missing == 0)
      Complete.notify_all();
    Complete.wait_for(Lock, std::chrono::seconds(2),
                      [&] { return Missing == 0; });
  }

  bool isComplete() {
    std::lock_guard Lock(Mutex);
    return Missing == 0;
  }

private:
  const pid_t Convener = gettid();
  std::mutex Mutex;
  std::condition_variable Complete;
  size_t Missing;
};

} // namespace

bool meetWorkers(cl_context Context, cl_device_id Id) {
  const cl_queue_properties AnyOrder[] = {
      CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  const CommandQueueRef Queue(api(Id).clCreateCommandQueueWithProperties(
      Context, Id, AnyOrder, nullptr));
  if (!Queue)
    return false;
  const auto Count = property<cl_uint>(Id, CL_DEVICE_MAX_COMPUTE_UNITS);
  static Meeting &Held = *new Meeting(Count);
  for (cl_uint I = 0; I != Count; ++I)
    api(Id).clEnqueueNativeKernel(
        Queue.get(), [](void *) { Held.attend(); }, nullptr, 0, 0, nullptr,
        nullptr, 0, nullptr, nullptr);
  api(Id).clFinish(Queue.get());
  return Held.isComplete();
}

const Worker *thisWorker() {
  const pid_t Thread = gettid();
  const KnownWorker *Each = KnownWorkers;
  while (Each && Each->Thread != Thread)
    Each = Each->Next;
  return Each;
}

} // namespace hipshot::opencl
