// Mipmapped arrays: an array, and versions of it that halve in size in turn.
#pragma once

#include <hipshot/api/texture.h>

typedef struct hipMipmappedArray {
  void *data;
  hipChannelFormatDesc desc;
  unsigned type, width, height, depth;
  unsigned min_mipmap_level, max_mipmap_level, flags;
  hipArray_Format format;
  unsigned num_channels;
} hipMipmappedArray;
typedef const hipMipmappedArray *hipMipmappedArray_const_t;
typedef hipMipmappedArray_t hipmipmappedArray;

HIPSHOT_API(hipMallocMipmappedArray, hipMipmappedArray_t *mipmap,
            const hipChannelFormatDesc *desc, hipExtent extent, unsigned levels,
            unsigned flags HIPSHOT_DEFAULT(0));
HIPSHOT_API(hipFreeMipmappedArray, hipMipmappedArray_t mipmap);
/// The array belongs to the mipmap, and freeing it does nothing.
HIPSHOT_API(hipGetMipmappedArrayLevel, hipArray_t *array,
            hipMipmappedArray_const_t mipmap, unsigned level);

HIPSHOT_API(hipMipmappedArrayCreate, hipMipmappedArray_t *mipmap,
            HIP_ARRAY3D_DESCRIPTOR *desc, unsigned levels);
HIPSHOT_API(hipMipmappedArrayDestroy, hipMipmappedArray_t mipmap);
HIPSHOT_API(hipMipmappedArrayGetLevel, hipArray_t *array,
            hipMipmappedArray_t mipmap, unsigned level);
