// The host pass parses device code and emits none, so it needs no primitives.
#pragma once

namespace __hipshot {
namespace target {

// One program may hold targets of both sizes, so host code that needs the size
// asks for hipDeviceAttributeWarpSize.
#if defined(__AMDGCN__)
#define __HIPSHOT_WARP_SIZE 64
#else
#define __HIPSHOT_WARP_SIZE 32
#endif
constexpr int WarpSize = __HIPSHOT_WARP_SIZE;

} // namespace target
} // namespace __hipshot
