// Describing devices. What Hipshot lacks, such as graphics, is reported as 0.
#include "api/Entry.h"
#include "textures/Limits.h"

#include <hipshot/stand_in.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <cstdio>
#include <optional>

using namespace hipshot;

static int clampToInt(size_t Value) { return std::min<size_t>(Value, INT_MAX); }

/// Cuts Text short to fit, and always ends it.
static void copyText(const std::string &Text, char *To, size_t Capacity) {
  To[Text.copy(To, Capacity - 1)] = '\0';
}

static void copyExtent(Dim3 Extent, int (&To)[3]) {
  To[0] = clampToInt(Extent.X);
  To[1] = clampToInt(Extent.Y);
  To[2] = clampToInt(Extent.Z);
}

static std::atomic<bool> UsesStandIn;

void hipshotUseStandIn() { UsesStandIn = true; }

bool hipshotUsesStandIn() { return UsesStandIn; }

const char *hipshotCurrentTarget() {
  Device *Current = nullptr;
  bool Found = checkNotCutOff().ok() && currentDevice(Current).ok();
  return Found ? Current->info().Architecture.c_str() : "";
}

static bool standsIn(const DeviceInfo &Info) {
  return UsesStandIn && !Info.Architecture.starts_with("gfx");
}

/// Projects count on the 64 KiB that every AMD GPU has. A launch gets more than
/// NVIDIA's default without asking.
static size_t blockSharedBytes(const DeviceInfo &Info) {
  if (!standsIn(Info))
    return Info.BlockSharedBytes;
  return std::max(Info.BlockSharedBytes,
                  std::min<size_t>(64 << 10, Info.MaxBlockSharedBytes));
}

static void describeProcessor(const DeviceInfo &Info, hipDeviceProp_t &P) {
  bool StandsIn = standsIn(Info);
  copyText(StandsIn ? __HIPSHOT_STAND_IN_NAME : Info.Architecture,
           P.gcnArchName, sizeof P.gcnArchName);
  P.major = StandsIn ? __HIPSHOT_STAND_IN_MAJOR : Info.Major;
  P.minor = StandsIn ? __HIPSHOT_STAND_IN_MINOR : Info.Minor;
}

static void describeIdentity(const DeviceInfo &Info, hipDeviceProp_t &P) {
  copyText(Info.Name, P.name, sizeof P.name);
  describeProcessor(Info, P);
  std::ranges::copy(Info.Uuid, P.uuid.bytes);
  P.pciDomainID = Info.PciDomain;
  P.pciBusID = Info.PciBus;
  P.pciDeviceID = Info.PciDevice;
  P.integrated = Info.Integrated;
  P.computeMode = Info.ComputeMode;
}

static void describeExecution(const DeviceInfo &Info, hipDeviceProp_t &P) {
  P.warpSize = Info.WarpSize;
  P.multiProcessorCount = Info.Multiprocessors;
  P.maxThreadsPerBlock = Info.MaxBlockThreads;
  P.maxThreadsPerMultiProcessor = Info.MaxMultiprocessorThreads;
  P.maxBlocksPerMultiProcessor = Info.MaxMultiprocessorBlocks;
  copyExtent(Info.MaxBlock, P.maxThreadsDim);
  copyExtent(Info.MaxGrid, P.maxGridSize);
  P.regsPerBlock = Info.BlockRegisters;
  P.regsPerMultiprocessor = Info.MultiprocessorRegisters;
  P.clockRate = P.clockInstructionRate = Info.ClockKHz;
  P.kernelExecTimeoutEnabled = Info.KernelTimeout;
  P.concurrentKernels = Info.ConcurrentKernels;
  P.cooperativeLaunch = Info.CooperativeLaunch;
  P.asyncEngineCount = Info.CopyEngines;
  P.deviceOverlap = Info.CopyEngines > 0;
  P.streamPrioritiesSupported = Info.LeastPriority != Info.GreatestPriority;

  // The device library provides these on every target.
  hipDeviceArch_t &Has = P.arch;
  Has.hasGlobalInt32Atomics = Has.hasSharedInt32Atomics = 1;
  Has.hasGlobalInt64Atomics = Has.hasSharedInt64Atomics = 1;
  Has.hasGlobalFloatAtomicExch = Has.hasSharedFloatAtomicExch = 1;
  Has.hasFloatAtomicAdd = Has.hasDoubles = Has.has3dGrid = 1;
  Has.hasWarpVote = Has.hasWarpBallot = Has.hasWarpShuffle = 1;
  Has.hasFunnelShift = Has.hasThreadFenceSystem = Has.hasSyncThreadsExt = 1;
}

static void describeMemory(const DeviceInfo &Info, hipDeviceProp_t &P) {
  P.totalGlobalMem = Info.GlobalBytes;
  P.totalConstMem = Info.ConstantBytes;
  P.l2CacheSize = clampToInt(Info.CacheBytes);
  P.sharedMemPerBlock = blockSharedBytes(Info);
  P.sharedMemPerBlockOptin = Info.MaxBlockSharedBytes;
  P.sharedMemPerMultiprocessor = Info.MultiprocessorSharedBytes;
  P.maxSharedMemoryPerMultiProcessor = Info.MultiprocessorSharedBytes;
  P.memoryClockRate = Info.MemoryClockKHz;
  P.memoryBusWidth = Info.MemoryBusBits;
  P.ECCEnabled = Info.Ecc;
  P.concurrentManagedAccess = Info.ConcurrentManagedAccess;
  P.pageableMemoryAccess = Info.PageableMemoryAccess;
  P.hostNativeAtomicSupported = Info.HostNativeAtomics;
  P.memPitch = INT_MAX;
  P.ipcEventSupported = Info.SharesWithProcesses;
  P.canMapHostMemory = P.hostRegisterSupported = P.unifiedAddressing = 1;
  P.managedMemory = Info.ManagedMemory;
  P.memoryPoolsSupported = 1;
  P.globalL1CacheSupported = P.localL1CacheSupported = 1;
}

static void describeTextures(const DeviceInfo &Info, hipDeviceProp_t &P) {
  auto Set = [](const limits::Sizes &Most, auto &...Fields) {
    (std::ranges::copy_n(Most.begin(), std::size(Fields), Fields), ...);
  };
  auto WidthAndLayers = [](const limits::Sizes &Most) {
    return limits::Sizes{Most[0], Most[2]};
  };
  P.maxTexture1D = limits::Line[0];
  P.maxSurface1D = limits::SurfaceLine[0];
  P.maxTexture1DLinear = limits::LinearTexels;
  P.maxTextureCubemap = P.maxSurfaceCubemap = limits::Cubes[0];
  Set(limits::Plane, P.maxTexture2D, P.maxSurface2D);
  Set(limits::Pitched, P.maxTexture2DLinear);
  Set(limits::GatherPlane, P.maxTexture2DGather);
  Set(limits::Volume, P.maxTexture3D, P.maxTexture3DAlt, P.maxSurface3D);
  Set(limits::Planes, P.maxTexture2DLayered, P.maxSurface2DLayered);
  Set(WidthAndLayers(limits::Lines), P.maxTexture1DLayered,
      P.maxSurface1DLayered);
  Set(WidthAndLayers(limits::Cubes), P.maxTextureCubemapLayered,
      P.maxSurfaceCubemapLayered);
  // NVIDIA's mipmaps have one level.
  if (!Info.Architecture.starts_with("sm_")) {
    P.maxTexture1DMipmap = limits::Line[0];
    Set(limits::Plane, P.maxTexture2DMipmap);
  }
  P.textureAlignment = P.surfaceAlignment = Info.TextureAlignment;
  P.texturePitchAlignment = PitchAlignment;
  P.arch.hasSurfaceFuncs = 1;
}

static hipDeviceProp_t propertiesOf(const DeviceInfo &Info) {
  hipDeviceProp_t Result{};
  describeIdentity(Info, Result);
  describeExecution(Info, Result);
  describeMemory(Info, Result);
  describeTextures(Info, Result);
  return Result;
}

static std::optional<size_t> attributeOf(const DeviceInfo &Info,
                                         hipDeviceAttribute_t Which) {
  hipDeviceProp_t P = propertiesOf(Info);
  switch (Which) {
#define ATTRIBUTE(Name, Value)                                                 \
  case hipDeviceAttribute##Name:                                               \
    return Value;
#include "api/Attributes.def"
  default:
    break;
  }
  bool Portable =
      unsigned(Which) <= hipDeviceAttributeMemoryPoolSupportedHandleTypes;
  bool AmdFlag =
      Which >= hipDeviceAttributeCooperativeMultiDeviceUnmatchedFunc &&
      Which <= hipDeviceAttributeFineGrainSupport;
  if (Portable || AmdFlag)
    return 0;
  return std::nullopt;
}

/// How many of the wishes that a program can state are met.
static int wishesMet(const hipDeviceProp_t &Has,
                     const hipDeviceProp_t &Wanted) {
  auto Meets = [&](auto Field) { return Has.*Field >= Wanted.*Field; };
  using P = hipDeviceProp_t;
  return (std::pair(Has.major, Has.minor) >=
          std::pair(Wanted.major, Wanted.minor)) +
         Meets(&P::totalGlobalMem) + Meets(&P::sharedMemPerBlock) +
         Meets(&P::totalConstMem) + Meets(&P::l2CacheSize) +
         Meets(&P::multiProcessorCount) + Meets(&P::maxThreadsPerBlock) +
         Meets(&P::maxThreadsPerMultiProcessor) + Meets(&P::regsPerBlock) +
         Meets(&P::memoryClockRate) + Meets(&P::memoryBusWidth);
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *Properties, int Index) {
  return withDevice(Index, [&](Device &On) {
    return store(Properties, propertiesOf(On.info()));
  });
}

hipError_t hipDeviceGetAttribute(int *Value, hipDeviceAttribute_t Which,
                                 int Index) {
  return withDevice(Index, [&](Device &On) {
    // These two are addresses of registers, which Hipshot does not map.
    if (Which == hipDeviceAttributeHdpMemFlushCntl ||
        Which == hipDeviceAttributeHdpRegFlushCntl)
      return store(reinterpret_cast<unsigned **>(Value), nullptr);
    std::optional<size_t> Found = attributeOf(On.info(), Which);
    return Found ? store(Value, clampToInt(*Found)) : Error::InvalidValue;
  });
}

hipError_t hipDeviceGetName(char *Name, int Capacity, hipDevice_t Index) {
  return withDevice(Index, [&](Device &On) -> Status {
    HIPSHOT_TRY(require(Name && Capacity > 0));
    copyText(On.info().Name, Name, Capacity);
    return {};
  });
}

hipError_t hipDeviceGetUuid(hipUUID *Uuid, hipDevice_t Index) {
  return withDevice(Index, [&](Device &On) {
    return store(Uuid, propertiesOf(On.info()).uuid);
  });
}

hipError_t hipDeviceComputeCapability(int *Major, int *Minor,
                                      hipDevice_t Index) {
  return withDevice(Index, [&](Device &On) {
    hipDeviceProp_t P = propertiesOf(On.info());
    HIPSHOT_TRY(store(Major, P.major));
    return store(Minor, P.minor);
  });
}

hipError_t hipDeviceTotalMem(size_t *Bytes, hipDevice_t Index) {
  return withDevice(
      Index, [&](Device &On) { return store(Bytes, On.info().GlobalBytes); });
}

hipError_t hipDeviceGetPCIBusId(char *BusId, int Capacity, int Index) {
  return withDevice(Index, [&](Device &On) {
    HIPSHOT_TRY(require(BusId && Capacity > 0));
    const DeviceInfo &Info = On.info();
    return require(std::snprintf(BusId, Capacity, "%04x:%02x:%02x.0",
                                 Info.PciDomain, Info.PciBus,
                                 Info.PciDevice) < Capacity);
  });
}

hipError_t hipDeviceGetByPCIBusId(int *Index, const char *BusId) {
  return withCurrentDevice([&](Device &) -> Status {
    unsigned Domain = 0, Bus = 0, Slot = 0;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): bounded
    HIPSHOT_TRY(require(
        BusId && std::sscanf(BusId, "%8x:%2x:%2x", &Domain, &Bus, &Slot) == 3));
    for (Device *Candidate : Runtime::get().devices()) {
      const DeviceInfo &Info = Candidate->info();
      if (Info.PciDomain == int(Domain) && Info.PciBus == int(Bus) &&
          Info.PciDevice == int(Slot))
        return store(Index, Candidate->index());
    }
    return Error::InvalidValue;
  });
}

hipError_t hipChooseDevice(int *Index, const hipDeviceProp_t *Wanted) {
  return withCurrentDevice([&](Device &) {
    HIPSHOT_TRY(require(Wanted));
    Device *Best =
        std::ranges::max(Runtime::get().devices(), {}, [&](Device *Candidate) {
          return wishesMet(propertiesOf(Candidate->info()), *Wanted);
        });
    return store(Index, Best->index());
  });
}
