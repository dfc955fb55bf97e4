// Copying and filling memory. Widths and pitches are in bytes.
#pragma once

#include <hipshot/api/types.h>

typedef enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault,
  hipMemcpyDeviceToDeviceNoCU = 1024
} hipMemcpyKind;

/// Each side is an array or a pointer. An array's x counts its elements, and so
/// does the width if either side is one.
typedef struct hipMemcpy3DParms {
  struct hipArray *srcArray;
  hipPos srcPos;
  hipPitchedPtr srcPtr;
  struct hipArray *dstArray;
  hipPos dstPos;
  hipPitchedPtr dstPtr;
  hipExtent extent;
  hipMemcpyKind kind;
} hipMemcpy3DParms;

HIPSHOT_STREAM_API(hipMemcpy, void *dst, const void *src, size_t bytes,
                   hipMemcpyKind kind);
HIPSHOT_STREAM_API(hipMemcpyAsync, void *dst, const void *src, size_t bytes,
                   hipMemcpyKind kind,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemcpyWithStream, void *dst, const void *src,
                   size_t bytes, hipMemcpyKind kind, hipStream_t stream);
HIPSHOT_STREAM_API(hipMemcpyHtoD, hipDeviceptr_t dst, const void *src,
                   size_t bytes);
HIPSHOT_STREAM_API(hipMemcpyDtoH, void *dst, hipDeviceptr_t src, size_t bytes);
HIPSHOT_STREAM_API(hipMemcpyDtoD, hipDeviceptr_t dst, hipDeviceptr_t src,
                   size_t bytes);
HIPSHOT_STREAM_API(hipMemcpyHtoDAsync, hipDeviceptr_t dst, const void *src,
                   size_t bytes, hipStream_t stream);
HIPSHOT_STREAM_API(hipMemcpyDtoHAsync, void *dst, hipDeviceptr_t src,
                   size_t bytes, hipStream_t stream);
HIPSHOT_STREAM_API(hipMemcpyDtoDAsync, hipDeviceptr_t dst, hipDeviceptr_t src,
                   size_t bytes, hipStream_t stream);
HIPSHOT_STREAM_API(hipMemcpyPeer, void *dst, int dstDevice, const void *src,
                   int srcDevice, size_t bytes);
HIPSHOT_STREAM_API(hipMemcpyPeerAsync, void *dst, int dstDevice,
                   const void *src, int srcDevice, size_t bytes,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemcpy2D, void *dst, size_t dstPitch, const void *src,
                   size_t srcPitch, size_t width, size_t height,
                   hipMemcpyKind kind);
HIPSHOT_STREAM_API(hipMemcpy2DAsync, void *dst, size_t dstPitch,
                   const void *src, size_t srcPitch, size_t width,
                   size_t height, hipMemcpyKind kind,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemcpy3D, const hipMemcpy3DParms *copy);
HIPSHOT_STREAM_API(hipMemcpy3DAsync, const hipMemcpy3DParms *copy,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));

HIPSHOT_STREAM_API(hipMemset, void *dst, int value, size_t bytes);
HIPSHOT_STREAM_API(hipMemsetAsync, void *dst, int value, size_t bytes,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemsetD8, hipDeviceptr_t dst, unsigned char value,
                   size_t count);
HIPSHOT_STREAM_API(hipMemsetD8Async, hipDeviceptr_t dst, unsigned char value,
                   size_t count, hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemsetD16, hipDeviceptr_t dst, unsigned short value,
                   size_t count);
HIPSHOT_STREAM_API(hipMemsetD16Async, hipDeviceptr_t dst, unsigned short value,
                   size_t count, hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemsetD32, hipDeviceptr_t dst, int value, size_t count);
HIPSHOT_STREAM_API(hipMemsetD32Async, hipDeviceptr_t dst, int value,
                   size_t count, hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemset2D, void *dst, size_t pitch, int value,
                   size_t width, size_t height);
HIPSHOT_STREAM_API(hipMemset2DAsync, void *dst, size_t pitch, int value,
                   size_t width, size_t height,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemset3D, hipPitchedPtr dst, int value, hipExtent extent);
HIPSHOT_STREAM_API(hipMemset3DAsync, hipPitchedPtr dst, int value,
                   hipExtent extent,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
