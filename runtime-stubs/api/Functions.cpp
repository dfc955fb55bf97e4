// A kernel's attributes and occupancy.
#include "api/Entry.h"
#include "code/Kernel.h"

#include <algorithm>

using namespace hipshot;

/// Handle is a `&kernel` or a hipFunction_t.
template <class Function>
static hipError_t withKernel(const void *Handle, Function Body) {
  return withCurrentDevice([&](Device &On) -> Status {
    Kernel *Found = nullptr;
    HIPSHOT_TRY(findKernel(Handle, Found));
    LoadedKernel *Loaded = nullptr;
    HIPSHOT_TRY(Found->load(On, Loaded));
    return Body(*Loaded, On.info());
  });
}

static hipFuncAttributes attributesOf(const LoadedKernel &Callee,
                                      const DeviceInfo &On) {
  const FunctionInfo &Info = Callee.info();
  int Version = On.Major * 10 + On.Minor;
  return {.binaryVersion = Version,
          .cacheModeCA = 0,
          .constSizeBytes = Info.ConstantBytes,
          .localSizeBytes = Info.LocalBytes,
          .maxDynamicSharedSizeBytes = int(Info.MaxDynamicSharedBytes),
          .maxThreadsPerBlock = Info.MaxBlockThreads,
          .numRegs = Info.Registers,
          .preferredShmemCarveout = 0,
          .ptxVersion = Version,
          .sharedSizeBytes = Info.StaticSharedBytes};
}

const char *hipKernelNameRef(hipFunction_t Handle) {
  return hipKernelNameRefByPtr(Handle, nullptr);
}

const char *hipKernelNameRefByPtr(const void *Handle, hipStream_t) {
  Kernel *Found = nullptr;
  return findKernel(Handle, Found).ok() ? Found->name().c_str() : nullptr;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *Attributes,
                                const void *Handle) {
  return withKernel(Handle, [&](LoadedKernel &Callee, const DeviceInfo &On) {
    return store(Attributes, attributesOf(Callee, On));
  });
}

hipError_t hipFuncGetAttribute(int *Value, hipFunction_attribute Which,
                               hipFunction_t Handle) {
  if (!Handle)
    return finish(Error::InvalidHandle);
  return withKernel(Handle, [&](LoadedKernel &Callee, const DeviceInfo &On) {
    hipFuncAttributes All = attributesOf(Callee, On);
    // In the order of hipFunction_attribute.
    const int Values[] = {All.maxThreadsPerBlock,
                          int(All.sharedSizeBytes),
                          int(All.constSizeBytes),
                          int(All.localSizeBytes),
                          All.numRegs,
                          All.ptxVersion,
                          All.binaryVersion,
                          All.cacheModeCA,
                          All.maxDynamicSharedSizeBytes,
                          All.preferredShmemCarveout};
    HIPSHOT_TRY(require(Which < std::size(Values)));
    return store(Value, Values[Which]);
  });
}

hipError_t hipFuncSetAttribute(const void *Handle, hipFuncAttribute Which,
                               int Value) {
  return withKernel(Handle, [&](LoadedKernel &Callee, const DeviceInfo &) {
    if (Which == hipFuncAttributePreferredSharedMemoryCarveout)
      return require(Value >= -1 && Value <= 100);
    HIPSHOT_TRY(require(Which == hipFuncAttributeMaxDynamicSharedMemorySize &&
                        Value >= 0));
    return Callee.allowDynamicShared(Value);
  });
}

// As on AMD's runtime, the cache and bank settings are hints without effect.

hipError_t hipFuncSetCacheConfig(const void *Handle, hipFuncCache_t Config) {
  return withKernel(Handle, [&](LoadedKernel &, const DeviceInfo &) {
    return require(unsigned(Config) <= hipFuncCachePreferEqual);
  });
}

hipError_t hipFuncSetSharedMemConfig(const void *Handle,
                                     hipSharedMemConfig Config) {
  return withKernel(Handle, [&](LoadedKernel &, const DeviceInfo &) {
    return require(unsigned(Config) <= hipSharedMemBankSizeEightByte);
  });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                        const void *Handle,
                                                        int BlockThreads,
                                                        size_t SharedBytes) {
  return withKernel(Handle, [&](LoadedKernel &Callee, const DeviceInfo &) {
    HIPSHOT_TRY(require(Blocks && BlockThreads > 0));
    return Callee.occupancy(BlockThreads, SharedBytes, *Blocks);
  });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *Blocks, const void *Handle, int BlockThreads, size_t SharedBytes,
    unsigned Flags) {
  if (Flags > hipOccupancyDisableCachingOverride)
    return finish(Error::InvalidValue);
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(
      Blocks, Handle, BlockThreads, SharedBytes);
}

/// Finds the largest block that keeps the most threads resident.
static hipError_t findBestBlock(int *GridSize, int *BlockSize,
                                const void *Handle,
                                size_t (*SharedBytes)(void *, int),
                                void *Context, int BlockSizeLimit,
                                unsigned Flags) {
  return withKernel(
      Handle, [&](LoadedKernel &Callee, const DeviceInfo &On) -> Status {
        HIPSHOT_TRY(require(GridSize && BlockSize && SharedBytes &&
                            Flags <= hipOccupancyDisableCachingOverride));
        int Threads = Callee.info().MaxBlockThreads;
        if (BlockSizeLimit > 0)
          Threads = std::min(Threads, BlockSizeLimit);
        int BestThreads = 0, BestBlocks = 0;
        for (; Threads > 0;
             Threads = (Threads - 1) / On.WarpSize * On.WarpSize) {
          int Blocks = 0;
          HIPSHOT_TRY(
              Callee.occupancy(Threads, SharedBytes(Context, Threads), Blocks));
          if (Blocks * Threads > BestBlocks * BestThreads) {
            BestBlocks = Blocks;
            BestThreads = Threads;
          }
        }
        *GridSize = BestBlocks * On.Multiprocessors;
        *BlockSize = BestThreads;
        return {};
      });
}

hipError_t hipshotOccupancyMaxPotentialBlockSize(
    int *GridSize, int *BlockSize, const void *Handle,
    size_t (*SharedBytes)(void *, int), void *Context, int BlockSizeLimit,
    unsigned Flags) {
  if (!Handle)
    return finish(Error::InvalidValue);
  return findBestBlock(GridSize, BlockSize, Handle, SharedBytes, Context,
                       BlockSizeLimit, Flags);
}

hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
    int *GridSize, int *BlockSize, hipFunction_t Handle, size_t SharedBytes,
    int BlockSizeLimit, unsigned Flags) {
  auto Constant = [](void *Bytes, int) {
    return *static_cast<size_t *>(Bytes);
  };
  return findBestBlock(GridSize, BlockSize, Handle, Constant, &SharedBytes,
                       BlockSizeLimit, Flags);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *GridSize, int *BlockSize,
                                             const void *Handle,
                                             size_t SharedBytes,
                                             int BlockSizeLimit) {
  return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
      GridSize, BlockSize,
      static_cast<hipFunction_t>(const_cast<void *>(Handle)), SharedBytes,
      BlockSizeLimit, hipOccupancyDefault);
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *Blocks, hipFunction_t Handle, int BlockThreads, size_t SharedBytes,
    unsigned Flags) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      Blocks, Handle, BlockThreads, SharedBytes, Flags);
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
    int *Blocks, hipFunction_t Handle, int BlockThreads, size_t SharedBytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(
      Blocks, Handle, BlockThreads, SharedBytes);
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *GridSize,
                                                   int *BlockSize,
                                                   hipFunction_t Handle,
                                                   size_t SharedBytes,
                                                   int BlockSizeLimit) {
  return hipOccupancyMaxPotentialBlockSize(GridSize, BlockSize, Handle,
                                           SharedBytes, BlockSizeLimit);
}
