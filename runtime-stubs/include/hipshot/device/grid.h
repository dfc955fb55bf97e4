// A thread's rank in its grid, and the grid's barrier in a cooperative launch.
#pragma once

#include <hipshot/device/atomics.h>
#include <hipshot/device/indices.h>
#include <hipshot/device/synchronization.h>

namespace __hipshot {

__HIPSHOT_DEVICE unsigned rankInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__HIPSHOT_DEVICE unsigned threadsInBlock() {
  return blockDim.x * blockDim.y * blockDim.z;
}

__HIPSHOT_DEVICE unsigned long long rankOfBlock() {
  return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__HIPSHOT_DEVICE unsigned long long blocksInGrid() {
  return 1ull * gridDim.x * gridDim.y * gridDim.z;
}

__HIPSHOT_DEVICE unsigned long long rankInGrid() {
  return rankOfBlock() * threadsInBlock() + rankInBlock();
}

__HIPSHOT_DEVICE unsigned long long threadsInGrid() {
  return blocksInGrid() * threadsInBlock();
}

} // namespace __hipshot

#if defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__)

extern "C" {
__device__ __attribute__((const)) bool __ockl_grid_is_valid();
__device__ __attribute__((convergent)) void __ockl_grid_sync();
}

namespace __hipshot {
__HIPSHOT_DEVICE bool isCooperative() { return __ockl_grid_is_valid(); }
__HIPSHOT_DEVICE void waitForGrid() { __ockl_grid_sync(); }
} // namespace __hipshot

#else

#if defined(__HIP_DEVICE_COMPILE__) && defined(__SPIRV__)
__HIPSHOT_PURE __SIZE_TYPE__
__opencl_global_offset(unsigned Axis) __asm__("_Z17get_global_offsetj");
#endif

namespace __hipshot {

#if defined(__HIP_DEVICE_COMPILE__) && defined(__NVPTX__)
/// The driver gives a cooperative launch two words, and the second is for this.
__HIPSHOT_DEVICE unsigned *gridWorkspace() {
  unsigned High, Low;
  asm("mov.u32 %0, %%envreg1;" : "=r"(High));
  asm("mov.u32 %0, %%envreg2;" : "=r"(Low));
  return reinterpret_cast<unsigned *>(1ull * High << 32 | Low);
}
__HIPSHOT_DEVICE bool isCooperative() { return gridWorkspace() != nullptr; }
__HIPSHOT_DEVICE unsigned *gridArrivals() { return gridWorkspace() + 1; }
#elif defined(__HIP_DEVICE_COMPILE__)
/// The runtime marks such a launch with an offset, which no index includes.
__HIPSHOT_DEVICE bool isCooperative() { return __opencl_global_offset(2) != 0; }
/// One will do, since the runtime runs cooperative launches in turn.
__HIPSHOT_DEVICE unsigned *gridArrivals() {
  static unsigned Count;
  return &Count;
}
#else
__device__ bool isCooperative();
__device__ unsigned *gridArrivals();
#endif

/// The blocks' additions come to 2^31. So the last one flips the top bit, and
/// leaves the others as the next barrier needs them.
__HIPSHOT_DEVICE void waitForGrid() {
  __syncthreads();
  if (rankInBlock() == 0) {
    constexpr unsigned Sign = 1u << 31;
    unsigned *Count = gridArrivals();
    unsigned Share = (blockIdx.x | blockIdx.y | blockIdx.z) != 0
                         ? 1
                         : Sign - (gridDim.x * gridDim.y * gridDim.z - 1);
    __threadfence();
    unsigned Before = atomicAdd(Count, Share);
    while (((*static_cast<volatile unsigned *>(Count) ^ Before) & Sign) == 0)
      ;
    __threadfence();
  }
  __syncthreads();
}

} // namespace __hipshot

#endif

namespace __hipshot {

/// Outside a cooperative launch the wait might never end, so the launch fails.
__HIPSHOT_DEVICE void waitForGridIf(bool AllResident) {
  if (AllResident)
    waitForGrid();
  else
    target::trap();
}

} // namespace __hipshot
