// Between the API's descriptions of arrays and the core's.
#pragma once

#include "api/Entry.h"
#include "textures/Array.h"

namespace hipshot {

Status findArray(hipArray_const_t Handle, Array *&Result);

/// Gives its levels, from the largest on.
Status findMipmap(hipMipmappedArray_const_t Handle,
                  std::span<Array *const> &Result);

Status toFormat(const hipChannelFormatDesc &Given, TexelFormat &Result);
/// Has no channels if the format is invalid.
hipChannelFormatDesc toChannels(hipArray_Format Code, unsigned Channels);

/// Finds where a box begins in an array. Its x and width are in bytes.
Status locateInArray(const Array &Whole, hipPos Corner, hipExtent Box,
                     char *&Result);

} // namespace hipshot
