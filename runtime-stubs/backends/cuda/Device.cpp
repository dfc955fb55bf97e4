#include "backends/cuda/Graph.h"
#include "backends/cuda/Module.h"
#include "backends/cuda/Open.h"
#include "backends/cuda/Properties.h"
#include "backends/cuda/Queue.h"
#include "backends/cuda/Samplers.h"
#include "backends/cuda/VirtualMemory.h"

#include <charconv>

namespace hipshot::cuda {

namespace {

class Device final : public BackendDevice {
public:
  explicit Device(int Handle) : Own(Handle, *this) {}

  Status select() override { return Own.select(); }

  int rankImage(std::string_view Processor) override;
  std::string_view transferImage() override;
  Status loadModule(std::string_view Image, const ImageFacts &,
                    std::unique_ptr<BackendModule> &Loaded) override {
    return cuda::loadModule(Own, Image, Loaded);
  }

  Status allocate(MemoryKind Kind, size_t Size, unsigned Flags,
                  void *&Base) override;
  Status registerHost(void *Host, size_t Size, void *&Mapped) override;
  Status release(MemoryKind Kind, void *Base) override;
  Status memoryUse(size_t &Free, size_t &Total) override {
    return Own.call(cuMemGetInfo, &Free, &Total);
  }
  bool knowsAddress(const void *Address) override;
  Status prefetch(BackendStream &Queue, const void *Base, size_t Size,
                  bool ToHost) override;
  BackendSamplers *samplers() override { return &Textures; }
  BackendVirtualMemory *virtualMemory() override { return &Mappings; }

  Status shareMemory(void *Address, SharedHandle &Shared) override {
    return Own.call(cuIpcGetMemHandle, &Shared, Address);
  }
  Status importMemory(const SharedHandle &Shared, void *&Base,
                      size_t &Size) override {
    HIPSHOT_TRY(Own.call(cuIpcOpenMemHandle, &Base, Shared,
                         CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS));
    return Own.call(cuMemGetAddressRange, nullptr, &Size, Base);
  }
  Status importEvent(const SharedHandle &Shared,
                     std::unique_ptr<BackendEvent> &Opened) override {
    return cuda::importEvent(Own, Shared, Opened);
  }

  Status createStream(StreamKind Kind, int Priority,
                      std::unique_ptr<BackendStream> &Created) override {
    return cuda::createStream(Own, Kind, Priority, Created);
  }
  Status createEvent(EventOptions Options,
                     std::unique_ptr<BackendEvent> &Created) override {
    return cuda::createEvent(Own, Options, Created);
  }
  Status createGraph(std::span<const GraphStep> Steps,
                     std::unique_ptr<BackendGraph> &Created) override;
  bool hasOtherClients() override { return cuda::hasOtherClients(); }
  void trustLibrary(std::string_view Prefix) override {
    cuda::trustLibrary(Prefix);
  }

  bool canAccessPeer(BackendDevice &Peer) override;
  Status setPeerAccess(BackendDevice &Peer, bool Enable) override;
  Status getLimit(Limit Which, size_t &Value) override {
    return Own.call(cuCtxGetLimit, &Value, static_cast<int>(Which));
  }
  Status setLimit(Limit Which, size_t Value) override {
    return Own.call(cuCtxSetLimit, static_cast<int>(Which), Value);
  }

  Status synchronize() override { return Own.call(cuCtxSynchronize); }
  Status checkFault() override {
    // Any call in the context gives it, and this one upsets no capture.
    size_t Bytes = 0;
    return getLimit(Limit::StackSize, Bytes);
  }
  Status reset() override { return Own.reset(); }

private:
  Context Own;
  Samplers Textures{Own};
  VirtualMemory Mappings{Own};
};

} // namespace

/// A cubin runs on later minor versions, unless it is specific to one
/// ("sm_90a").
int Device::rankImage(std::string_view Processor) {
  if (!Processor.starts_with("sm_"))
    return 0;
  int Version = 0;
  std::from_chars(Processor.data() + 3, Processor.data() + Processor.size(),
                  Version);
  int Minor = Version % 10;
  bool Specific = Processor.ends_with('a');
  if (Version / 10 != Info.Major ||
      (Specific ? Minor != Info.Minor : Minor > Info.Minor))
    return 0;
  return 1 + Minor + Specific;
}

std::string_view Device::transferImage() {
#define TRANSFER_IMAGE(Processor, Bytes)                                       \
  if (rankImage(#Processor) != 0) {                                            \
    alignas(8) static constexpr char Cubin[] = Bytes;                          \
    return {Cubin, sizeof Cubin - 1};                                          \
  }
#include <TransferImages.def>
#undef TRANSFER_IMAGE
  return {};
}

Status Device::allocate(MemoryKind Kind, size_t Size, unsigned Flags,
                        void *&Base) {
  if (Kind == MemoryKind::Pinned)
    return Own.call(cuMemHostAlloc, &Base, Size,
                    CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP |
                        (Flags & CU_MEMHOSTALLOC_WRITECOMBINED));
  if (Kind == MemoryKind::Managed)
    return Own.call(cuMemAllocManaged, &Base, Size, CU_MEM_ATTACH_GLOBAL);
  return Own.call(cuMemAlloc, &Base, Size);
}

Status Device::registerHost(void *Host, size_t Size, void *&Mapped) {
  HIPSHOT_TRY(
      Own.call(cuMemHostRegister, Host, Size,
               CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP));
  return Own.call(cuMemHostGetDevicePointer, &Mapped, Host, 0);
}

Status Device::release(MemoryKind Kind, void *Base) {
  if (Kind == MemoryKind::Array)
    return Textures.destroyArray(Base);
  if (Kind == MemoryKind::Imported)
    return Own.call(cuIpcCloseMemHandle, Base);
  if (Kind == MemoryKind::Registered)
    return Own.call(cuMemHostUnregister, Base);
  return Own.call(Kind == MemoryKind::Pinned ? cuMemFreeHost : cuMemFree, Base);
}

bool Device::knowsAddress(const void *Address) {
  // This form succeeds for any address, with a type of 0 for an unknown one.
  int Attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  unsigned Type = 0;
  void *Place = &Type;
  return !Own.call(cuPointerGetAttributes, 1, &Attribute, &Place, Address)
              .ok() ||
         Type != 0;
}

Status Device::prefetch(BackendStream &Queue, const void *Base, size_t Size,
                        bool ToHost) {
  if (!Info.ConcurrentManagedAccess)
    return {};
  return Own.call(cuMemPrefetchAsync, Base, Size,
                  ToHost ? CU_DEVICE_CPU : Own.device(),
                  static_cast<StreamHandle>(Queue.nativeHandle()));
}

Status Device::createGraph(std::span<const GraphStep> Steps,
                           std::unique_ptr<BackendGraph> &Created) {
  auto Built = std::make_unique<Graph>(Own);
  HIPSHOT_TRY(Built->build(Steps));
  Created = std::move(Built);
  return {};
}

bool Device::canAccessPeer(BackendDevice &Peer) {
  int Can = 0;
  cuDeviceCanAccessPeer(&Can, Own.device(),
                        static_cast<Device &>(Peer).Own.device());
  return Can != 0;
}

Status Device::setPeerAccess(BackendDevice &Peer, bool Enable) {
  Context &Other = static_cast<Device &>(Peer).Own;
  HIPSHOT_TRY(Other.start());
  return Enable ? Own.call(cuCtxEnablePeerAccess, Other.handle(), 0)
                : Own.call(cuCtxDisablePeerAccess, Other.handle());
}

using namespace std::chrono_literals;

/// On an H100.
static constexpr GatherCosts MeasuredCosts{.DirectLaunch = 4us,
                                           .LeastSaving = 1500ns,
                                           .SavedDirectly = 600ns,
                                           .SavedByGraph = 2us,
                                           .Graph = 20us,
                                           .Node = 6us,
                                           .FirstGraph = 120us};
static constexpr StagingSizes MeasuredStaging{.MostThreads = 8,
                                              .LeastUpload = 4 << 20,
                                              .LeastDownload = 64 << 10,
                                              .ThreadBytes = 256 << 10,
                                              .SegmentBytes = 2 << 20,
                                              .MostRingBytes = 16 << 20,
                                              .ShortRingBytes = 512 << 10};

static Status openDevice(int Index, BackendDevices &Devices) {
  int Handle = 0;
  HIPSHOT_TRY(check(cuDeviceGet(&Handle, Index)));
  auto Opened = std::make_unique<Device>(Handle);
  HIPSHOT_TRY(describeDevice(Handle, Opened->Info));
  Opened->Traits = {.OrdersNullStream = true,
                    .StagesPageableCopies = true,
                    .Graphs = true,
                    .Gathers = true,
                    .Costs = MeasuredCosts,
                    .Chains = Opened->Info.Major >= 9,
                    .LoadsQuickly = true,
                    .Staging = MeasuredStaging,
                    .ReusesMemory = true};
  Devices.push_back(std::move(Opened));
  return {};
}

} // namespace hipshot::cuda

hipshot::Status hipshot::openCudaDevices(BackendDevices &Result) {
  HIPSHOT_TRY(cuda::openDriver());
  int Count = 0;
  HIPSHOT_TRY(cuda::check(cuda::cuDeviceGetCount(&Count)));
  if (Count == 0)
    return {Error::NoDevice,
            "NVIDIA's driver lists no GPU; check CUDA_VISIBLE_DEVICES"};
  for (int Index = 0; Index != Count; ++Index)
    HIPSHOT_TRY(cuda::openDevice(Index, Result));
  return {};
}
