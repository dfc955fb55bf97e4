// One of libamdhip64's devices. Memory, streams and events are the library's
// own, so hipBLAS, RCCL and the like accept them.
#include "backends/hip/HipGraph.h"
#include "backends/hip/HipModule.h"
#include "backends/hip/HipStream.h"
#include "backends/hip/HipVirtualMemory.h"
#include "backends/hip/Open.h"

#include <algorithm>
#include <bit>

namespace hipshot::amd {

namespace {

Dim3 toDim3(const int (&Extent)[3]) {
  return {uint32_t(Extent[0]), uint32_t(Extent[1]), uint32_t(Extent[2])};
}

void copyProperties(const hipDeviceProp_t &P, DeviceInfo &Info) {
  Info.Name = P.name;
  Info.Architecture = P.gcnArchName;
  std::ranges::copy(P.uuid.bytes, Info.Uuid.begin());
  Info.Major = P.major;
  Info.Minor = P.minor;
  Info.PciDomain = P.pciDomainID;
  Info.PciBus = P.pciBusID;
  Info.PciDevice = P.pciDeviceID;
  Info.WarpSize = P.warpSize;
  Info.Multiprocessors = P.multiProcessorCount;
  Info.MaxBlockThreads = P.maxThreadsPerBlock;
  Info.MaxMultiprocessorThreads = P.maxThreadsPerMultiProcessor;
  Info.MaxMultiprocessorBlocks = P.maxBlocksPerMultiProcessor;
  Info.MaxBlock = toDim3(P.maxThreadsDim);
  Info.MaxGrid = toDim3(P.maxGridSize);
  Info.BlockRegisters = P.regsPerBlock;
  Info.MultiprocessorRegisters = P.regsPerMultiprocessor;
  Info.ClockKHz = P.clockRate;
  Info.MemoryClockKHz = P.memoryClockRate;
  Info.MemoryBusBits = P.memoryBusWidth;
  Info.CopyEngines = P.asyncEngineCount;
  Info.ComputeMode = P.computeMode;
  Info.GlobalBytes = P.totalGlobalMem;
  Info.ConstantBytes = P.totalConstMem;
  Info.CacheBytes = P.l2CacheSize;
  Info.BlockSharedBytes = Info.MaxBlockSharedBytes = P.sharedMemPerBlock;
  Info.MultiprocessorSharedBytes = P.maxSharedMemoryPerMultiProcessor;
  Info.Integrated = P.integrated;
  Info.Ecc = P.ECCEnabled;
  Info.KernelTimeout = P.kernelExecTimeoutEnabled;
  Info.ConcurrentKernels = P.concurrentKernels;
  Info.CooperativeLaunch = P.cooperativeLaunch;
  Info.ConcurrentManagedAccess = P.concurrentManagedAccess;
  Info.PageableMemoryAccess = P.pageableMemoryAccess;
  Info.HostNativeAtomics = P.hostNativeAtomicSupported;
}

class HipDevice final : public BackendDevice {
public:
  explicit HipDevice(int Ordinal) : Ordinal(Ordinal) {
    Traits.OrdersNullStream = Traits.NativeHandles = Traits.Graphs = true;
    Traits.MasksWaits = Info.SharesWithProcesses = true;
  }

  Status describe() {
    hipDeviceProp_t Properties{};
    HIPSHOT_TRY(Amd.GetDevicePropertiesR0600(&Properties, Ordinal));
    copyProperties(Properties, Info);
    HIPSHOT_TRY(Amd.DeviceGetAttribute(
        &Info.WallClockKHz, hipDeviceAttributeWallClockRate, Ordinal));
    Info.StreamValues = has(hipDeviceAttributeCanUseStreamWaitValue);
    Info.VirtualMemory =
        has(hipDeviceAttributeVirtualMemoryManagementSupported);
    return Amd.DeviceGetStreamPriorityRange(&Info.LeastPriority,
                                            &Info.GreatestPriority);
  }

  Status select() override { return Amd.SetDevice(Ordinal); }

  int rankImage(std::string_view Processor) override {
    return rankTarget(Processor, Info.Architecture);
  }

  Status loadModule(std::string_view Image, const ImageFacts &,
                    std::unique_ptr<BackendModule> &Result) override {
    return loadCodeObject(Ordinal, Image, Result);
  }

  Status allocate(MemoryKind Kind, size_t Size, unsigned Flags,
                  void *&Result) override {
    if (Kind == MemoryKind::Pinned)
      return call(Amd.HostMalloc, &Result, Size, Flags);
    if (Kind == MemoryKind::Managed)
      return call(Amd.MallocManaged, &Result, Size, hipMemAttachGlobal);
    return Flags ? call(Amd.ExtMallocWithFlags, &Result, Size, Flags)
                 : call(Amd.Malloc, &Result, Size);
  }

  Status registerHost(void *Host, size_t Size, void *&Mapped) override {
    HIPSHOT_TRY(call(Amd.HostRegister, Host, Size,
                     hipHostRegisterPortable | hipHostRegisterMapped));
    Status Result = call(Amd.HostGetDevicePointer, &Mapped, Host, 0);
    if (!Result.ok())
      call(Amd.HostUnregister, Host).print();
    return Result;
  }

  Status release(MemoryKind Kind, void *Base) override {
    if (Kind == MemoryKind::Registered)
      return call(Amd.HostUnregister, Base);
    if (Kind == MemoryKind::Imported)
      return call(Amd.IpcCloseMemHandle, Base);
    return call(Kind == MemoryKind::Pinned ? Amd.HostFree : Amd.Free, Base);
  }

  Status memoryUse(size_t &Free, size_t &Total) override {
    return call(Amd.MemGetInfo, &Free, &Total);
  }

  Status prefetch(BackendStream &On, const void *Base, size_t Size,
                  bool ToHost) override {
    return call(Amd.MemPrefetchAsync, Base, Size,
                ToHost ? hipCpuDeviceId : Ordinal,
                static_cast<hipStream_t>(On.nativeHandle()));
  }

  BackendVirtualMemory *virtualMemory() override { return &Mappings; }

  Status shareMemory(void *Address, SharedHandle &Result) override {
    hipIpcMemHandle_t Shared{};
    HIPSHOT_TRY(call(Amd.IpcGetMemHandle, &Shared, Address));
    Result = std::bit_cast<SharedHandle>(Shared);
    return {};
  }

  Status importMemory(const SharedHandle &Shared, void *&Base,
                      size_t &Size) override {
    HIPSHOT_TRY(call(Amd.IpcOpenMemHandle, &Base,
                     std::bit_cast<hipIpcMemHandle_t>(Shared),
                     hipIpcMemLazyEnablePeerAccess));
    // The handle may name a place inside its allocation.
    void *Start = nullptr;
    HIPSHOT_TRY(call(Amd.MemGetAddressRange, &Start, &Size, Base));
    Size -= static_cast<char *>(Base) - static_cast<char *>(Start);
    return {};
  }

  Status importEvent(const SharedHandle &Shared,
                     std::unique_ptr<BackendEvent> &Result) override {
    hipEvent_t Handle = nullptr;
    HIPSHOT_TRY(call(Amd.IpcOpenEventHandle, &Handle,
                     std::bit_cast<hipIpcEventHandle_t>(Shared)));
    Result = std::make_unique<HipEvent>(Handle);
    return {};
  }

  Status createMaskedStream(std::span<const uint32_t> Mask,
                            std::unique_ptr<BackendStream> &Result) override {
    hipStream_t Handle = nullptr;
    HIPSHOT_TRY(
        call(Amd.ExtStreamCreateWithCUMask, &Handle, Mask.size(), Mask.data()));
    Result = std::make_unique<HipStream>(Ordinal, Handle, /*Owned=*/true);
    return {};
  }

  Status createStream(StreamKind Kind, int Priority,
                      std::unique_ptr<BackendStream> &Result) override {
    hipStream_t Handle = nullptr;
    if (Kind != StreamKind::Null)
      HIPSHOT_TRY(call(Amd.StreamCreateWithPriority, &Handle,
                       Kind == StreamKind::Blocking ? hipStreamDefault
                                                    : hipStreamNonBlocking,
                       Priority));
    Result = std::make_unique<HipStream>(Ordinal, Handle, Handle != nullptr);
    return {};
  }

  Status adoptStream(void *Native,
                     std::unique_ptr<BackendStream> &Result) override {
    auto *Handle = static_cast<hipStream_t>(Native);
    if (!isLiveStream(Handle))
      return Error::InvalidHandle;
    Result = std::make_unique<HipStream>(Ordinal, Handle, /*Owned=*/false);
    return {};
  }

  Status createEvent(EventOptions Options,
                     std::unique_ptr<BackendEvent> &Result) override {
    unsigned Flags = (Options.Timing ? 0 : hipEventDisableTiming) |
                     (Options.BlockingWait ? hipEventBlockingSync : 0) |
                     (Options.Exportable ? hipEventInterprocess : 0);
    hipEvent_t Handle = nullptr;
    HIPSHOT_TRY(call(Amd.EventCreateWithFlags, &Handle, Flags));
    Result = std::make_unique<HipEvent>(Handle);
    return {};
  }

  Status createGraph(std::span<const GraphStep> Steps,
                     std::unique_ptr<BackendGraph> &Result) override {
    auto Graph = std::make_unique<HipGraph>(Ordinal);
    HIPSHOT_TRY(Graph->build(Steps));
    Result = std::move(Graph);
    return {};
  }

  bool canAccessPeer(BackendDevice &Peer) override {
    int Can = 0;
    return Amd.DeviceCanAccessPeer(&Can, Ordinal, ordinalOf(Peer)).ok() && Can;
  }

  Status setPeerAccess(BackendDevice &Peer, bool Enable) override {
    return Enable ? call(Amd.DeviceEnablePeerAccess, ordinalOf(Peer), 0)
                  : call(Amd.DeviceDisablePeerAccess, ordinalOf(Peer));
  }

  Status describeLink(BackendDevice &Peer, uint32_t &Type,
                      uint32_t &Hops) override {
    return Amd.ExtGetLinkTypeAndHopCount(Ordinal, ordinalOf(Peer), &Type,
                                         &Hops);
  }

  Status getLimit(Limit Which, size_t &Value) override {
    return call(Amd.DeviceGetLimit, &Value, static_cast<hipLimit_t>(Which));
  }

  Status setLimit(Limit Which, size_t Value) override {
    return call(Amd.DeviceSetLimit, static_cast<hipLimit_t>(Which), Value);
  }

  Status synchronize() override { return call(Amd.DeviceSynchronize); }
  Status reset() override { return call(Amd.DeviceReset); }

private:
  static int ordinalOf(BackendDevice &Other) {
    return static_cast<HipDevice &>(Other).Ordinal;
  }

  bool has(hipDeviceAttribute_t Feature) const {
    int Value = 0;
    return Amd.DeviceGetAttribute(&Value, Feature, Ordinal).ok() && Value != 0;
  }

  /// Calls a function that acts on the current device.
  Status call(const auto &Function, auto... Arguments) const {
    DeviceScope Scope(Ordinal);
    return Function(Arguments...);
  }

  int Ordinal;
  HipVirtualMemory Mappings{Ordinal};
};

Status describeLibrary(std::string &Result) {
  int Version = 0;
  HIPSHOT_TRY(Amd.RuntimeGetVersion(&Version));
  Result = "HIP " + std::to_string(Version / 10000000) + "." +
           std::to_string(Version / 100000 % 100) + ", " + libraryPath();
  return {};
}

} // namespace

} // namespace hipshot::amd

// openHipDevices reports any failure.
void hipshot::preloadHipDriver() { (void)amd::openLibrary(); }

hipshot::Status hipshot::openHipDevices(BackendDevices &Result) {
  using namespace amd;
  HIPSHOT_TRY(openLibrary());
  int Count = 0;
  if (!Amd.GetDeviceCount(&Count).ok() || Count == 0)
    return {Error::NoDevice,
            libraryPath() +
                " found no AMD GPU; check that the amdgpu driver is loaded, "
                "that you may open /dev/kfd, and HIP_VISIBLE_DEVICES"};
  std::string Driver;
  HIPSHOT_TRY(describeLibrary(Driver));
  for (int Ordinal = 0; Ordinal < Count; ++Ordinal) {
    auto Device = std::make_unique<HipDevice>(Ordinal);
    HIPSHOT_TRY(Device->describe());
    Device->Info.Driver = Driver;
    Result.push_back(std::move(Device));
  }
  return {};
}
