// The host pass parses device code and emits none, so it needs no primitives.
#pragma once

namespace __hipshot {
namespace target {

// One program may hold targets of both sizes, so host code that needs the size
// asks for hipDeviceAttributeWarpSize.
#if defined(__AMDGCN__)
constexpr int WarpSize = 64;
#else
constexpr int WarpSize = 32;
#endif

} // namespace target
} // namespace __hipshot
