// The threads on which PoCL runs kernels.
#pragma once

#include "backends/opencl/Api.h"

namespace hipshot::opencl {

struct Worker {
  /// The lowest address of its stack.
  uintptr_t StackLimit = 0;
  size_t StackBytes = 0;
};

/// Learns which threads they are, and gives each a stack for signal handlers.
/// Call once, while no kernel runs. Returns whether all of them answered.
bool meetWorkers(cl_context Context, cl_device_id Id);

/// Null on any other thread. A signal handler may call this.
const Worker *thisWorker();

} // namespace hipshot::opencl
