// The backend's own reads and writes of a device's memory, outside all streams.
#pragma once

#include "backends/opencl/Memory.h"

namespace hipshot::opencl {

/// Each call has finished when it returns. Any thread may call any method.
class Transfers {
public:
  Transfers(cl_context Context, cl_device_id Id, Memory &Storage);

  /// The host may use any allocation itself, while kernels run too.
  bool isDirect() const { return IsDirect; }
  /// The kind of memory for what kernels use far more than the host.
  MemoryKind kernelKind() const {
    return IsDirect ? MemoryKind::Managed : MemoryKind::Device;
  }

  Status copy(void *To, const void *From, size_t Bytes);
  Status clear(void *To, size_t Bytes);

private:
  Status run(const auto &Work);

  Memory &Storage;
  const bool IsDirect;
  CommandQueueRef Queue;
  cl_int QueueCode = CL_SUCCESS;
};

} // namespace hipshot::opencl
