// The types of texture references. See functions.h.
#pragma once

#include <hipshot/api/mipmap.h>

#define HIP_TRSA_OVERRIDE_FORMAT 0x01

#define HIP_IMAGE_OBJECT_SIZE_DWORD 12
#define HIP_SAMPLER_OBJECT_SIZE_DWORD 8

#define hipTextureType1D 0x01
#define hipTextureType2D 0x02
#define hipTextureType3D 0x03
#define hipTextureTypeCubemap 0x0C
#define hipTextureType1DLayered 0xF1
#define hipTextureType2DLayered 0xF2
#define hipTextureTypeCubemapLayered 0xFC

typedef struct textureReference {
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
} textureReference;
typedef textureReference *hipTexRef;

struct surfaceReference {
  hipSurfaceObject_t surfaceObject;
};

#if defined(__HIP__)
extern "C++" {
template <class, int = hipTextureType1D,
          hipTextureReadMode = hipReadModeElementType>
struct texture : textureReference {};
}
#endif
