// AMD's launch extensions, which record events around a kernel.
#pragma once

#include <hip/hip_runtime.h>
#include <hipshot/api/extensions.h>

#ifdef __HIP__
/// The default picks a template kernel's instance by the arguments' types.
template <class... Arguments, class Kernel = void (*)(Arguments...)>
void hipExtLaunchKernelGGL(Kernel kernel, dim3 grid, dim3 block,
                           uint32_t sharedBytes, hipStream_t stream,
                           hipEvent_t start, hipEvent_t stop,
                           uint32_t /*flags*/, Arguments... arguments) {
  if (start)
    hipEventRecord(start, stream);
  kernel<<<grid, block, sharedBytes, stream>>>(arguments...);
  if (stop)
    hipEventRecord(stop, stream);
}
#endif
