// The primitives that a target provides. The rest of the device library is
// written once on top of them. The host pass sees only these declarations.
#pragma once

#include <hipshot/traits.h>

namespace __hipshot {

/// One bit for each lane of a warp.
using LaneMask = unsigned long long;

enum Scope {
  BlockScope = __MEMORY_SCOPE_WRKGRP,
  DeviceScope = __MEMORY_SCOPE_DEVICE,
  SystemScope = __MEMORY_SCOPE_SYSTEM
};

namespace target {

// Each target also defines WarpSize, the same as __HIPSHOT_WARP_SIZE, and
// __HIPSHOT_NATIVE_FLOAT16 if it can compute in _Float16 and __bf16.

// Axis is a constant: 0, 1 or 2.
__device__ unsigned threadIndex(int Axis);
__device__ unsigned blockIndex(int Axis);
__device__ unsigned blockSize(int Axis);
__device__ unsigned gridSize(int Axis);

/// Waits for the block, and orders memory within it and no further.
__device__ void blockBarrier();
/// A block barrier that returns how many threads passed true.
__device__ int blockCount(bool Predicate);

__device__ unsigned laneIndex();
/// The lanes that are running this call together.
__device__ LaneMask activeLanes();
// Every lane in Lanes makes the same call with the same Lanes.
__device__ LaneMask ballot(LaneMask Lanes, bool Predicate);
__device__ unsigned shuffle(LaneMask Lanes, unsigned Value,
                            unsigned SourceLane);
__device__ void warpBarrier(LaneMask Lanes);

/// Whether Address lies in the block's shared memory, or in a thread's stack.
/// AMD's targets need neither.
__device__ bool isShared(const void *Address);
__device__ bool isPrivate(const void *Address);

__device__ long long cycleCount();
/// Ticks at a constant rate, hipDeviceAttributeWallClockRate.
__device__ long long wallClock();

/// Prints the message of a failed assert, and makes the launch fail.
__device__ void failAssertion(const char *Expression, const char *File,
                              unsigned Line, const char *Function);
/// Makes the launch fail.
__device__ void trap();

/// The device heap, behind malloc and free.
__device__ void *allocate(__SIZE_TYPE__ Size);
__device__ void release(void *Address);

} // namespace target
} // namespace __hipshot

#include <hipshot/device/portable.h>

#if !defined(__HIP_DEVICE_COMPILE__)
#include <hipshot/device/host/math.h>
#include <hipshot/device/host/primitives.h>
#elif defined(__SPIRV__)
#include <hipshot/device/spirv/math.h>
#include <hipshot/device/spirv/primitives.h>
#elif defined(__AMDGCN__)
#include <hipshot/device/amdgcn/atomics.h>
#include <hipshot/device/amdgcn/math.h>
#include <hipshot/device/amdgcn/primitives.h>
#elif defined(__NVPTX__)
#include <hipshot/device/nvptx/atomics.h>
#include <hipshot/device/nvptx/math.h>
#include <hipshot/device/nvptx/primitives.h>
#else
#error "Hipshot has no device library for this target"
#endif
