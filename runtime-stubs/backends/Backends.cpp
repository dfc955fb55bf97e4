#include "backends/Backends.h"

#include "backends/cuda/Open.h"
#include "backends/hip/Open.h"
#include "backends/opencl/Open.h"

namespace hipshot {

std::span<const Backend> backends() {
  static constexpr Backend All[] = {{"hip", "amdgcn", openHipDevices,
                                     /*HidesDevices=*/true, preloadHipDriver},
                                    {"cuda", "nvptx64", openCudaDevices},
                                    {"opencl", "spirv64", openOpenCLDevices}};
  return All;
}

} // namespace hipshot
