// The types of textures, surfaces and arrays, and the functions that read them.
// See functions.h.
#pragma once

#include <hipshot/api/types.h>

typedef struct hipArray *hipArray_t;
typedef const struct hipArray *hipArray_const_t;
typedef struct hipMipmappedArray *hipMipmappedArray_t;
typedef const struct hipMipmappedArray *hipMipmappedArray_const_t;
typedef struct __hip_texture *hipTextureObject_t;
typedef struct __hip_surface *hipSurfaceObject_t;

#define hipArrayDefault 0x00
#define hipArrayLayered 0x01
#define hipArraySurfaceLoadStore 0x02
#define hipArrayCubemap 0x04
#define hipArrayTextureGather 0x08

#define hipTextureType1D 0x01
#define hipTextureType2D 0x02
#define hipTextureType3D 0x03
#define hipTextureTypeCubemap 0x0C
#define hipTextureType1DLayered 0xF1
#define hipTextureType2DLayered 0xF2
#define hipTextureTypeCubemapLayered 0xFC

enum hipChannelFormatKind {
  hipChannelFormatKindSigned,
  hipChannelFormatKindUnsigned,
  hipChannelFormatKindFloat,
  hipChannelFormatKindNone
};
enum hipResourceType {
  hipResourceTypeArray,
  hipResourceTypeMipmappedArray,
  hipResourceTypeLinear,
  hipResourceTypePitch2D
};
enum hipTextureAddressMode {
  hipAddressModeWrap,
  hipAddressModeClamp,
  hipAddressModeMirror,
  hipAddressModeBorder
};
enum hipTextureFilterMode { hipFilterModePoint, hipFilterModeLinear };
enum hipTextureReadMode { hipReadModeElementType, hipReadModeNormalizedFloat };
enum hipSurfaceBoundaryMode {
  hipBoundaryModeZero,
  hipBoundaryModeTrap,
  hipBoundaryModeClamp
};
enum hipArray_Format {
  HIP_AD_FORMAT_UNSIGNED_INT8 = 0x01,
  HIP_AD_FORMAT_UNSIGNED_INT16,
  HIP_AD_FORMAT_UNSIGNED_INT32,
  HIP_AD_FORMAT_SIGNED_INT8 = 0x08,
  HIP_AD_FORMAT_SIGNED_INT16,
  HIP_AD_FORMAT_SIGNED_INT32,
  HIP_AD_FORMAT_HALF = 0x10,
  HIP_AD_FORMAT_FLOAT = 0x20
};

struct hipChannelFormatDesc {
  int x, y, z, w;
  hipChannelFormatKind f;
};

struct hipResourceDesc {
  hipResourceType resType;
  union {
    struct {
      hipArray_t array;
    } array;
    struct {
      hipMipmappedArray_t mipmap;
    } mipmap;
    struct {
      void *devPtr;
      hipChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      hipChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};

struct hipTextureDesc {
  hipTextureAddressMode addressMode[3];
  hipTextureFilterMode filterMode;
  hipTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  hipTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

struct textureReference {
  int normalized;
  hipTextureReadMode readMode;
  hipTextureFilterMode filterMode;
  hipTextureAddressMode addressMode[3];
  hipChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  hipTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  hipTextureObject_t textureObject;
  int numChannels;
  hipArray_Format format;
};
typedef textureReference *hipTexRef;

struct surfaceReference {
  hipSurfaceObject_t surfaceObject;
};

// Only their names: the driver's forms of the descriptions above.
struct hipResourceViewDesc;
struct HIP_ARRAY_DESCRIPTOR;
struct HIP_ARRAY3D_DESCRIPTOR;
typedef struct HIP_RESOURCE_DESC_st HIP_RESOURCE_DESC;
typedef struct HIP_RESOURCE_VIEW_DESC_st HIP_RESOURCE_VIEW_DESC;
typedef struct HIP_TEXTURE_DESC_st HIP_TEXTURE_DESC;

#define __HIPSHOT_LACKS_TEXTURES HIPSHOT_LACKS("textures, surfaces and arrays")

extern "C++" {
template <class = void>
hipChannelFormatDesc hipCreateChannelDesc(...) __HIPSHOT_LACKS_TEXTURES;
hipChannelFormatDesc hipCreateChannelDescHalf() __HIPSHOT_LACKS_TEXTURES;

#if defined(__HIP__)
template <class, int = hipTextureType1D,
          hipTextureReadMode = hipReadModeElementType>
struct texture : textureReference {};

#define __HIPSHOT_TEXEL(Name)                                                  \
  template <class __Texel = float, class... __Operands>                        \
  __attribute__((device)) __Texel(Name)(const __Operands &...)                 \
      __HIPSHOT_LACKS_TEXTURES;
__HIPSHOT_TEXEL(tex1Dfetch)
__HIPSHOT_TEXEL(tex1D)
__HIPSHOT_TEXEL(tex2D)
__HIPSHOT_TEXEL(tex3D)
__HIPSHOT_TEXEL(tex1DLayered)
__HIPSHOT_TEXEL(tex2DLayered)
__HIPSHOT_TEXEL(tex1DLod)
__HIPSHOT_TEXEL(tex2DLod)
__HIPSHOT_TEXEL(tex3DLod)
__HIPSHOT_TEXEL(tex2Dgather)
__HIPSHOT_TEXEL(texCubemap)
__HIPSHOT_TEXEL(texCubemapLayered)
__HIPSHOT_TEXEL(surf1Dread)
__HIPSHOT_TEXEL(surf2Dread)
__HIPSHOT_TEXEL(surf3Dread)
__HIPSHOT_TEXEL(surf1Dwrite)
__HIPSHOT_TEXEL(surf2Dwrite)
__HIPSHOT_TEXEL(surf3Dwrite)
#undef __HIPSHOT_TEXEL
#endif
}
