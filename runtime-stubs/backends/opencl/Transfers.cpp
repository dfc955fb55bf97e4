#include "backends/opencl/Transfers.h"

#include <cstring>

namespace hipshot::opencl {

Transfers::Transfers(cl_context Context, cl_device_id Id, Memory &Storage)
    : Storage(Storage), IsDirect(isCpu(Id) && sharesHostMemory(Id)) {
  if (!IsDirect)
    Queue = CommandQueueRef(api(Id).clCreateCommandQueueWithProperties(
        Context, Id, nullptr, &QueueCode));
}

Status Transfers::run(const auto &Work) {
  HIPSHOT_TRY(check(QueueCode, "create a queue"));
  cl_event Done = nullptr;
  const cl_int Code = Storage.enqueue(Queue.get(), Work, &Done);
  const cl_int Stage = waitFor(EventRef(Done));
  return check(Code != CL_SUCCESS ? Code : Stage, "reach the device's memory");
}

Status Transfers::copy(void *To, const void *From, size_t Bytes) {
  if (Bytes == 0)
    return {};
  if (!IsDirect)
    return run(Copy{To, From, Bytes});
  std::memcpy(To, From, Bytes);
  return {};
}

Status Transfers::clear(void *To, size_t Bytes) {
  if (Bytes == 0)
    return {};
  if (!IsDirect)
    return run(Fill{.To = To, .Width = Bytes});
  std::memset(To, 0, Bytes);
  return {};
}

} // namespace hipshot::opencl
