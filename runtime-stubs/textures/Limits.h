// The largest arrays and textures, in texels. They are those of NVIDIA's
// samplers, and hold on every device so that a program behaves alike on each.
#pragma once

#include <array>
#include <cstddef>

namespace hipshot::limits {

/// A width, a height, and a depth or number of layers.
using Sizes = std::array<size_t, 3>;

inline constexpr Sizes Line = {131072, 0, 0}, SurfaceLine = {32768, 0, 0};
inline constexpr Sizes Plane = {131072, 65536, 0};
inline constexpr Sizes GatherPlane = {32768, 32768, 0};
inline constexpr Sizes Volume = {16384, 16384, 16384};
inline constexpr Sizes Lines = {32768, 0, 2048}, Planes = {32768, 32768, 2048};
inline constexpr Sizes Cubes = {32768, 32768, 2046};

inline constexpr size_t LinearTexels = size_t{1} << 28;
/// The last is the pitch, in bytes.
inline constexpr Sizes Pitched = {131072, 65000, 2097120};
inline constexpr size_t PitchMultiple = 32;

} // namespace hipshot::limits
