// The module API, on this program's own offload bundle, and what the runtime
// says about a kernel.
// LEVELS: 0
#include "expect-error.h"

#include <hip/hip_ext.h>

#include <fstream>
#include <sstream>

__device__ unsigned Offset = 100;
__managed__ unsigned Launches = 40;

extern "C" __global__ void __launch_bounds__(128)
    mark(char Tag, unsigned *Out, short Step) {
  unsigned Thread = blockIdx.x * blockDim.x + threadIdx.x;
  Out[Thread] = Offset + Tag + Step * Thread;
  if (Thread == 0)
    ++Launches;
}

static std::string ownBundle() {
  std::ostringstream Contents;
  Contents << std::ifstream("/proc/self/exe", std::ios::binary).rdbuf();
  // In two parts, or the search would find itself.
  std::string Magic = "__CLANG_OFFLOAD";
  Magic += "_BUNDLE__";
  return Contents.str().substr(Contents.str().find(Magic));
}

static void launches(hipFunction_t Mark, unsigned Base) {
  DeviceArray<unsigned> Out(4);
  struct {
    char Tag;
    unsigned *Out;
    short Step;
  } Packed{1, Out.get(), 2};
  size_t Size = sizeof Packed;
  void *List[] = {&Packed.Tag, &Packed.Out, &Packed.Step};
  void *Extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &Packed,
                   HIP_LAUNCH_PARAM_BUFFER_SIZE, &Size, HIP_LAUNCH_PARAM_END};
  auto Launch = [&](void **Arguments, void **Buffer) {
    return hipModuleLaunchKernel(Mark, 2, 1, 1, 2, 1, 1, 0, nullptr, Arguments,
                                 Buffer);
  };

  HIP_OK(Launch(List, nullptr));
  expectEqual("list", Out.read(), {Base + 1, Base + 3, Base + 5, Base + 7});
  Packed.Step = 0;
  HIP_OK(Launch(nullptr, Extra));
  expectEqual("buffer", Out.read(), Values(4, Base + 1));
  Packed.Tag = 9;
  HIP_OK(hipExtModuleLaunchKernel(Mark, 4, 1, 1, 2, 1, 1, 0, nullptr, nullptr,
                                  Extra));
  expectEqual("threads", Out.read(), Values(4, Base + 9));
  Packed.Tag = 4;
  HIP_OK(hipHccModuleLaunchKernel(Mark, 4, 1, 1, 2, 1, 1, 0, nullptr, nullptr,
                                  Extra));
  expectEqual("older name", Out.read(), Values(4, Base + 4));

  EXPECT_ERROR(hipErrorInvalidValue,
               hipExtModuleLaunchKernel(Mark, 3, 1, 1, 2, 1, 1, 0, nullptr,
                                        nullptr, Extra));
  EXPECT_ERROR(hipErrorInvalidValue, Launch(List, Extra));
  EXPECT_ERROR(hipErrorInvalidValue, Launch(nullptr, nullptr));
  Size = 8;
  EXPECT_ERROR(hipErrorInvalidValue, Launch(nullptr, Extra));
  Extra[2] = nullptr;
  EXPECT_ERROR(hipErrorInvalidValue, Launch(nullptr, Extra));
}

static void modules() {
  hipModule_t Module;
  hipFunction_t Mark;
  HIP_OK(hipModuleLoadData(&Module, ownBundle().data()));
  HIP_OK(hipModuleGetFunction(&Mark, Module, "mark"));
  void *Variable = nullptr;
  size_t Size = 0;
  HIP_OK(hipModuleGetGlobal(&Variable, &Size, Module, "Offset"));
  EXPECT(Size == sizeof(unsigned));
  HIP_OK(hipMemsetD32(Variable, 500, 1));
  launches(Mark, 500);
  HIP_OK(hipModuleGetGlobal(&Variable, &Size, Module, "Launches"));
  EXPECT(*static_cast<unsigned *>(Variable) == 44 && Launches == 40);

  int Threads = 0;
  HIP_OK(hipFuncGetAttribute(&Threads, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                             Mark));
  EXPECT(Threads == 128);
  EXPECT_ERROR(hipErrorNotFound, hipModuleGetFunction(&Mark, Module, "absent"));
  EXPECT_ERROR(hipErrorNotFound,
               hipModuleGetGlobal(&Variable, &Size, Module, "absent"));
  EXPECT_ERROR(hipErrorInvalidValue, hipModuleGetFunction(&Mark, Module, ""));
  HIP_OK(hipModuleUnload(Module));
  EXPECT_ERROR(hipErrorInvalidHandle, hipModuleUnload(Module));
  EXPECT_ERROR(hipErrorFileNotFound, hipModuleLoad(&Module, "/absent/a.co"));
  EXPECT_ERROR(hipErrorInvalidImage, hipModuleLoad(&Module, "/dev/null"));
  EXPECT_ERROR(hipErrorInvalidImage, hipModuleLoadData(&Module, "no image"));

  // The program's own variables are other ones.
  HIP_OK(hipGetFuncBySymbol(&Mark, reinterpret_cast<const void *>(mark)));
  launches(Mark, 100);
}

static void attributes() {
  hipFuncAttributes Attributes;
  HIP_OK(hipFuncGetAttributes(&Attributes, mark));
  EXPECT(Attributes.maxThreadsPerBlock == 128);
  HIP_OK(hipFuncSetAttribute(mark, hipFuncAttributeMaxDynamicSharedMemorySize,
                             16384));
  HIP_OK(hipFuncSetCacheConfig(mark, hipFuncCachePreferShared));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipFuncSetAttribute(
                   mark, hipFuncAttributeMaxDynamicSharedMemorySize, 1 << 30));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipFuncSetAttribute(
                   mark, hipFuncAttributePreferredSharedMemoryCarveout, 101));
  EXPECT_ERROR(hipErrorInvalidDeviceFunction,
               hipFuncGetAttributes(&Attributes, attributes));

  int Blocks = 0, Grid = 0, Block = 0;
  HIP_OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, mark, 64, 0));
  EXPECT(Blocks > 0);
  HIP_OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, mark, 256, 0));
  EXPECT(Blocks == 0);
  EXPECT_ERROR(
      hipErrorInvalidValue,
      hipOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, mark, 0, 0));
  HIP_OK(hipOccupancyMaxPotentialBlockSize(&Grid, &Block, mark));
  EXPECT(Grid > 0 && Block == 128);
  HIP_OK(hipOccupancyMaxPotentialBlockSize(&Grid, &Block, mark, 0, 64));
  EXPECT(Grid > 0 && Block == 64);
}

int main() {
  modules();
  attributes();
  return finish();
}
