// Arrays: memory that only textures, surfaces and copies can reach
// (docs/textures.md).
#pragma once

#include <hipshot/macros/hide.h>

#include <hipshot/api/copy.h>

typedef struct hipArray *hipArray_t;
typedef const struct hipArray *hipArray_const_t;

#define hipArrayDefault 0x00
#define hipArrayLayered 0x01
#define hipArraySurfaceLoadStore 0x02
#define hipArrayCubemap 0x04
#define hipArrayTextureGather 0x08

typedef enum hipChannelFormatKind {
  hipChannelFormatKindSigned,
  hipChannelFormatKindUnsigned,
  hipChannelFormatKindFloat,
  hipChannelFormatKindNone
} hipChannelFormatKind;

/// The bits of each channel.
typedef struct hipChannelFormatDesc {
  int x, y, z, w;
  hipChannelFormatKind f;
} hipChannelFormatDesc;

typedef enum hipArray_Format {
  HIP_AD_FORMAT_UNSIGNED_INT8 = 0x01,
  HIP_AD_FORMAT_UNSIGNED_INT16,
  HIP_AD_FORMAT_UNSIGNED_INT32,
  HIP_AD_FORMAT_SIGNED_INT8 = 0x08,
  HIP_AD_FORMAT_SIGNED_INT16,
  HIP_AD_FORMAT_SIGNED_INT32,
  HIP_AD_FORMAT_HALF = 0x10,
  HIP_AD_FORMAT_FLOAT = 0x20
} hipArray_Format;

typedef struct HIP_ARRAY_DESCRIPTOR {
  size_t Width, Height;
  hipArray_Format Format;
  unsigned NumChannels;
} HIP_ARRAY_DESCRIPTOR;

typedef struct HIP_ARRAY3D_DESCRIPTOR {
  size_t Width, Height, Depth;
  hipArray_Format Format;
  unsigned NumChannels, Flags;
} HIP_ARRAY3D_DESCRIPTOR;

HIPSHOT_EXTERN_C hipChannelFormatDesc
hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind f)
    HIPSHOT_SYMBOL("hipCreateChannelDesc");

// Sizes count elements, and are 0 for a dimension that the array lacks. The
// depth of a layered array is its number of layers.
HIPSHOT_API(hipMallocArray, hipArray_t *array, const hipChannelFormatDesc *desc,
            size_t width, size_t height HIPSHOT_DEFAULT(0),
            unsigned flags HIPSHOT_DEFAULT(hipArrayDefault));
HIPSHOT_API(hipMalloc3DArray, hipArray_t *array,
            const hipChannelFormatDesc *desc, hipExtent extent,
            unsigned flags HIPSHOT_DEFAULT(hipArrayDefault));
HIPSHOT_API(hipArrayCreate, hipArray_t *array,
            const HIP_ARRAY_DESCRIPTOR *desc);
HIPSHOT_API(hipArray3DCreate, hipArray_t *array,
            const HIP_ARRAY3D_DESCRIPTOR *desc);
HIPSHOT_API(hipFreeArray, hipArray_t array);
HIPSHOT_API(hipArrayDestroy, hipArray_t array);

HIPSHOT_API(hipGetChannelDesc, hipChannelFormatDesc *desc,
            hipArray_const_t array);
HIPSHOT_API(hipArrayGetInfo, hipChannelFormatDesc *desc, hipExtent *extent,
            unsigned *flags, hipArray_t array);
HIPSHOT_API(hipArrayGetDescriptor, HIP_ARRAY_DESCRIPTOR *desc,
            hipArray_t array);
HIPSHOT_API(hipArray3DGetDescriptor, HIP_ARRAY3D_DESCRIPTOR *desc,
            hipArray_t array);

// In these copies, x, widths and offsets are in bytes.
HIPSHOT_STREAM_API(hipMemcpy2DToArray, hipArray_t dst, size_t x, size_t y,
                   const void *src, size_t srcPitch, size_t width,
                   size_t height, hipMemcpyKind kind);
HIPSHOT_STREAM_API(hipMemcpy2DToArrayAsync, hipArray_t dst, size_t x, size_t y,
                   const void *src, size_t srcPitch, size_t width,
                   size_t height, hipMemcpyKind kind,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemcpy2DFromArray, void *dst, size_t dstPitch,
                   hipArray_const_t src, size_t x, size_t y, size_t width,
                   size_t height, hipMemcpyKind kind);
HIPSHOT_STREAM_API(hipMemcpy2DFromArrayAsync, void *dst, size_t dstPitch,
                   hipArray_const_t src, size_t x, size_t y, size_t width,
                   size_t height, hipMemcpyKind kind,
                   hipStream_t stream HIPSHOT_DEFAULT(nullptr));
HIPSHOT_STREAM_API(hipMemcpy2DArrayToArray, hipArray_t dst, size_t dstX,
                   size_t dstY, hipArray_const_t src, size_t srcX, size_t srcY,
                   size_t width, size_t height,
                   hipMemcpyKind kind HIPSHOT_DEFAULT(hipMemcpyDeviceToDevice));

// These two go on from the end of one row to the start of the next.
HIPSHOT_STREAM_API(hipMemcpyToArray, hipArray_t dst, size_t x, size_t y,
                   const void *src, size_t bytes, hipMemcpyKind kind);
HIPSHOT_STREAM_API(hipMemcpyFromArray, void *dst, hipArray_const_t src,
                   size_t x, size_t y, size_t bytes, hipMemcpyKind kind);

// These stay within the first row.
HIPSHOT_STREAM_API(hipMemcpyHtoA, hipArray_t dst, size_t dstOffset,
                   const void *src, size_t bytes);
HIPSHOT_STREAM_API(hipMemcpyHtoAAsync, hipArray_t dst, size_t dstOffset,
                   const void *src, size_t bytes, hipStream_t stream);
HIPSHOT_STREAM_API(hipMemcpyAtoH, void *dst, hipArray_t src, size_t srcOffset,
                   size_t bytes);
HIPSHOT_STREAM_API(hipMemcpyAtoHAsync, void *dst, hipArray_t src,
                   size_t srcOffset, size_t bytes, hipStream_t stream);
HIPSHOT_STREAM_API(hipMemcpyDtoA, hipArray_t dst, size_t dstOffset,
                   hipDeviceptr_t src, size_t bytes);
HIPSHOT_STREAM_API(hipMemcpyAtoD, hipDeviceptr_t dst, hipArray_t src,
                   size_t srcOffset, size_t bytes);
HIPSHOT_STREAM_API(hipMemcpyAtoA, hipArray_t dst, size_t dstOffset,
                   hipArray_t src, size_t srcOffset, size_t bytes);

#ifdef __cplusplus
extern "C++" {
template <class Element, unsigned Count> struct HIP_vector_type;

namespace __hipshot {
/// The channels of a texel of this type.
template <class Type> struct TexelOf {
  typedef Type Element;
  enum { Count = 1 };
};
template <class Type, unsigned Size>
struct TexelOf<HIP_vector_type<Type, Size>> {
  typedef Type Element;
  enum { Count = Size };
};

template <class Type> inline hipChannelFormatKind channelKind(const Type *) {
  return hipChannelFormatKindNone;
}
#define __HIPSHOT_CHANNEL(Type, Name)                                          \
  inline hipChannelFormatKind channelKind(const Type *) {                      \
    return hipChannelFormatKind##Name;                                         \
  }
__HIPSHOT_CHANNEL(char, Signed)
__HIPSHOT_CHANNEL(signed char, Signed)
__HIPSHOT_CHANNEL(short, Signed)
__HIPSHOT_CHANNEL(int, Signed)
__HIPSHOT_CHANNEL(unsigned char, Unsigned)
__HIPSHOT_CHANNEL(unsigned short, Unsigned)
__HIPSHOT_CHANNEL(unsigned, Unsigned)
__HIPSHOT_CHANNEL(float, Float)
#undef __HIPSHOT_CHANNEL
} // namespace __hipshot

/// Has no channels for a type that no texture can hold.
template <class Type> inline hipChannelFormatDesc hipCreateChannelDesc() {
  typedef typename __hipshot::TexelOf<Type>::Element Element;
  const int Count = __hipshot::TexelOf<Type>::Count;
  hipChannelFormatKind f = __hipshot::channelKind((const Element *)nullptr);
  int Bits = f == hipChannelFormatKindNone ? 0 : 8 * (int)sizeof(Element);
  return {Bits, Count > 1 ? Bits : 0, Count > 2 ? Bits : 0,
          Count > 3 ? Bits : 0, f};
}

inline hipChannelFormatDesc hipCreateChannelDescHalf() {
  return {16, 0, 0, 0, hipChannelFormatKindFloat};
}
inline hipChannelFormatDesc hipCreateChannelDescHalf1() {
  return hipCreateChannelDescHalf();
}
inline hipChannelFormatDesc hipCreateChannelDescHalf2() {
  return {16, 16, 0, 0, hipChannelFormatKindFloat};
}
inline hipChannelFormatDesc hipCreateChannelDescHalf4() {
  return {16, 16, 16, 16, hipChannelFormatKindFloat};
}
}
#endif

#include <hipshot/macros/restore.h>
