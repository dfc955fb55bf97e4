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

// Each target also defines `constexpr int WarpSize`.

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

__device__ long long cycleCount();
/// Ticks at a constant rate, hipDeviceAttributeWallClockRate.
__device__ long long wallClock();

/// Prints the message of a failed assert, and makes the launch fail.
__device__ void failAssertion(const char *Expression, const char *File,
                              unsigned Line, const char *Function);
/// Makes the launch fail.
__device__ void trap();

} // namespace target
} // namespace __hipshot

#include <hipshot/device/portable.h>

#if !defined(__HIP_DEVICE_COMPILE__)
namespace __hipshot {
namespace target {
// Lets device code parse. One program may hold targets of both sizes, so host
// code asks for hipDeviceAttributeWarpSize.
#if defined(__AMDGCN__)
constexpr int WarpSize = 64;
#else
constexpr int WarpSize = 32;
#endif
} // namespace target
} // namespace __hipshot
#elif defined(__SPIRV__)
#include <hipshot/device/spirv/primitives.h>
#elif defined(__AMDGCN__)
#include <hipshot/device/amdgcn/primitives.h>
#elif defined(__NVPTX__)
#include <hipshot/device/nvptx/primitives.h>
#else
#error "Hipshot has no device library for this target"
#endif
