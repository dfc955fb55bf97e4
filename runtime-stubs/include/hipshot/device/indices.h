// threadIdx and its kin.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#include <hipshot/device/target.h>

#define __HIPSHOT_COORDINATES(Name, Primitive)                                 \
  struct __hipshot_##Name##_t {                                                \
    __declspec(property(get = getX)) unsigned x;                               \
    __declspec(property(get = getY)) unsigned y;                               \
    __declspec(property(get = getZ)) unsigned z;                               \
                                                                               \
    static __HIPSHOT_DEVICE unsigned getX() { return Primitive(0); }           \
    static __HIPSHOT_DEVICE unsigned getY() { return Primitive(1); }           \
    static __HIPSHOT_DEVICE unsigned getZ() { return Primitive(2); }           \
    __HIPSHOT_DEVICE operator dim3() const { return dim3(x, y, z); }           \
    __HIPSHOT_DEVICE operator uint3() const { return uint3(x, y, z); }         \
  };                                                                           \
  constexpr __hipshot_##Name##_t Name{};
__HIPSHOT_COORDINATES(threadIdx, __hipshot::target::threadIndex)
__HIPSHOT_COORDINATES(blockIdx, __hipshot::target::blockIndex)
__HIPSHOT_COORDINATES(blockDim, __hipshot::target::blockSize)
__HIPSHOT_COORDINATES(gridDim, __hipshot::target::gridSize)
#undef __HIPSHOT_COORDINATES

constexpr int warpSize = __hipshot::target::WarpSize;

#define hipThreadIdx_x (__hipshot::target::threadIndex(0))
#define hipThreadIdx_y (__hipshot::target::threadIndex(1))
#define hipThreadIdx_z (__hipshot::target::threadIndex(2))
#define hipBlockIdx_x (__hipshot::target::blockIndex(0))
#define hipBlockIdx_y (__hipshot::target::blockIndex(1))
#define hipBlockIdx_z (__hipshot::target::blockIndex(2))
#define hipBlockDim_x (__hipshot::target::blockSize(0))
#define hipBlockDim_y (__hipshot::target::blockSize(1))
#define hipBlockDim_z (__hipshot::target::blockSize(2))
#define hipGridDim_x (__hipshot::target::gridSize(0))
#define hipGridDim_y (__hipshot::target::gridSize(1))
#define hipGridDim_z (__hipshot::target::gridSize(2))
