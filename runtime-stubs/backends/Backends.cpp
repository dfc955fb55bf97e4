#include "core/Backend.h"

namespace hipshot {

std::span<const Backend> backends() {
  static constexpr Backend All[] = {{"hip", "amdgcn", openHipDevices,
                                     /*HidesDevices=*/true, preloadHipDriver},
                                    {"cuda", "nvptx64", openCudaDevices},
                                    {"opencl", "spirv64", openOpenCLDevices}};
  return All;
}

} // namespace hipshot
