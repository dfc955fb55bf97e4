// What the core needs from a vendor's driver. Any thread may call any method,
// at the same time as others unless stated. The core has checked arguments,
// passes no empty work, and destroys an object before the one that made it.
#pragma once

#include "contract/DeviceInfo.h"
#include "contract/Textures.h"
#include "contract/VirtualMemory.h"
#include "support/Status.h"

#include <functional>
#include <span>

namespace hipshot {

struct ImageFacts;
struct KernelFacts;

/// May be destroyed or recorded again while pending, which leaves earlier
/// waits as they were. Only used once it has been recorded.
class BackendEvent {
public:
  virtual ~BackendEvent() = default;
  /// Gives NotReady while pending.
  virtual Status query() = 0;
  virtual Status synchronize() = 0;
  /// Both events are complete and have timing.
  virtual Status millisecondsSince(BackendEvent &Start, float &Result) = 0;
  /// It is Exportable.
  virtual Status share(SharedHandle &) { return Error::NotSupported; }
  virtual void *nativeHandle() { return nullptr; }
};

/// One entry point.
class BackendFunction {
public:
  virtual ~BackendFunction() = default;
  /// The core checks every launch against this.
  virtual Status describe(FunctionInfo &Result) = 0;
  virtual Status allowDynamicShared(size_t Bytes) = 0;
  /// How many such blocks one multiprocessor runs at once.
  virtual Status occupancy(int BlockThreads, size_t SharedBytes,
                           int &Blocks) = 0;
};

/// The core makes one call at a time, and destroys it only when idle.
class BackendModule {
public:
  virtual ~BackendModule() = default;
  /// Name is that of Facts or of one of its variants. Facts outlives the
  /// result.
  virtual Status findFunction(const std::string &Name, const KernelFacts &Facts,
                              std::unique_ptr<BackendFunction> &Result) = 0;
  /// Size arrives as the facts give it, or as 0 for an image without facts.
  virtual Status findVariable(const std::string &Name, void *&Address,
                              size_t &Size) = 0;
};

/// An executable graph, which owns copies of its arguments. Updating or
/// destroying it leaves earlier launches as they were. One call at a time.
class BackendGraph {
public:
  virtual ~BackendGraph() = default;
  /// Replaces a step with one of the same kind and attributes. A failure leaves
  /// the graph as it was.
  virtual Status update(uint32_t Step, const Command &Work) = 0;
  /// Likewise, for a step that holds a recording.
  virtual Status replaceRecording(uint32_t, const Recording &) {
    return Error::NotSupported;
  }
};

/// What another library queued on a stream that was recording. Graph is never
/// updated, and any threads may use it at once.
struct Recording {
  std::string Name;
  std::unique_ptr<BackendGraph> Graph;
};

/// An in-order queue whose work starts with no further call. Only query and
/// synchronize run at the same time as other methods. Destroyed only when idle.
class BackendStream {
public:
  virtual ~BackendStream() = default;
  /// Has finished with Work.Arguments when it returns.
  virtual Status dispatch(const Dispatch &Work) = 0;
  virtual Status copy(const Copy &Work) = 0;
  virtual Status fill(const Fill &Work) = 0;
  virtual Status call(const HostCall &Work) = 0;
  virtual Status apply(const ValueOperation &) { return Error::NotSupported; }
  virtual Status launchGraph(BackendGraph &) { return Error::NotSupported; }
  virtual Status record(BackendEvent &Event) = 0;
  /// Event may belong to another device of this backend.
  virtual Status wait(BackendEvent &Event) = 0;
  /// Gives NotReady while work is pending.
  virtual Status query() = 0;
  virtual Status synchronize() = 0;
  virtual void *nativeHandle() { return nullptr; }

  /// Until endRecording, what is queued on the native handle is kept, not run.
  virtual Status beginRecording() {
    return {Error::CaptureUnsupported,
            "this device's driver cannot capture another library's work; call "
            "the library outside the graph"};
  }
  /// Gives null if nothing was queued.
  virtual Status endRecording(std::unique_ptr<BackendGraph> &) {
    return Error::NotSupported;
  }
};

/// Never destroyed once chosen. Should acquire its context on first use.
class BackendDevice {
public:
  virtual ~BackendDevice() = default;

  DeviceInfo Info;
  BackendTraits Traits;
  /// Set by the core. If not, every wait must be the driver's own.
  bool MayPoll = false;
  /// Set by the core. Where it ReusesMemory, a driver call that fails for want
  /// of memory is made again if this returns true. It may call release.
  std::function<bool()> MakeRoom = [] { return false; };

  /// The program made this the calling thread's device.
  virtual Status select() { return {}; }

  /// How well an image for this processor ("sm_80", "gfx950:xnack-", "generic")
  /// of the backend's architecture suits: 0 if it cannot run, more is better.
  virtual int rankImage(std::string_view Processor) = 0;
  /// The encoded facts in any bytes, or none. By default, from an ELF symbol.
  virtual std::string extractFacts(std::string_view Image);
  /// An image of the kernel in contract/Transfer.h, where it Gathers and that
  /// was measured to pay. It lasts as long as the process.
  virtual std::string_view transferImage() { return {}; }
  /// Image and Facts outlive the result.
  virtual Status loadModule(std::string_view Image, const ImageFacts &Facts,
                            std::unique_ptr<BackendModule> &Result) = 0;

  /// Kind is Device, Pinned or Managed; host and device use one address for the
  /// last two. The result is aligned to 256 bytes. Flags are HIP's for pinned
  /// or device memory, and only hints.
  virtual Status allocate(MemoryKind Kind, size_t Size, unsigned Flags,
                          void *&Result) = 0;
  virtual Status registerHost(void *Host, size_t Size, void *&Mapped) = 0;
  /// Frees, or unregisters by host address. No queued work uses the memory.
  virtual Status release(MemoryKind Kind, void *Base) = 0;
  virtual Status memoryUse(size_t &Free, size_t &Total) = 0;
  /// Whether the driver made or registered the memory there, for anyone.
  virtual bool knowsAddress(const void *) { return false; }
  /// A hint to move managed memory to this device, or to the host.
  virtual Status prefetch(BackendStream &, const void *, size_t,
                          bool /*ToHost*/) {
    return {};
  }

  /// Null if the kernels of this backend sample textures in software.
  virtual BackendSamplers *samplers() { return nullptr; }
  virtual BackendVirtualMemory *virtualMemory() { return nullptr; }

  virtual Status shareMemory(void *, SharedHandle &) {
    return Error::NotSupported;
  }
  /// Each call takes one release. Size is what follows Base.
  virtual Status importMemory(const SharedHandle &, void *& /*Base*/,
                              size_t & /*Size*/) {
    return Error::NotSupported;
  }
  virtual Status importEvent(const SharedHandle &,
                             std::unique_ptr<BackendEvent> &) {
    return Error::NotSupported;
  }

  virtual Status createStream(StreamKind Kind, int Priority,
                              std::unique_ptr<BackendStream> &Result) = 0;
  /// A blocking stream that uses only the multiprocessors whose bits are set.
  virtual Status createMaskedStream(std::span<const uint32_t>,
                                    std::unique_ptr<BackendStream> &) {
    return {Error::NotSupported, "only an AMD GPU can keep a stream to some of "
                                 "its multiprocessors; use hipStreamCreate"};
  }
  /// Wraps another library's stream without owning it (NativeHandles only).
  virtual Status adoptStream(void *, std::unique_ptr<BackendStream> &) {
    return Error::InvalidHandle;
  }
  virtual Status createEvent(EventOptions Options,
                             std::unique_ptr<BackendEvent> &Result) = 0;
  virtual Status createGraph(std::span<const GraphStep>,
                             std::unique_ptr<BackendGraph> &) {
    return Error::NotSupported;
  }
  /// Whether another library in the process may use the driver's null stream.
  virtual bool hasOtherClients() { return false; }
  /// Libraries that are loaded from now on, and whose file names begin so, are
  /// no such clients. Other code that names them is one.
  virtual void trustLibrary(std::string_view) {}

  virtual bool canAccessPeer(BackendDevice &) { return false; }
  virtual Status setPeerAccess(BackendDevice &, bool /*Enable*/) {
    return Error::PeerAccessUnsupported;
  }
  /// The type is one of HSA's.
  virtual Status describeLink(BackendDevice &, uint32_t & /*Type*/,
                              uint32_t & /*Hops*/) {
    return Error::NotSupported;
  }
  virtual Status getLimit(Limit, size_t &) { return Error::UnsupportedLimit; }
  virtual Status setLimit(Limit, size_t) { return Error::UnsupportedLimit; }

  /// Waits for every stream, and flushes device printf.
  virtual Status synchronize() = 0;
  /// The fault that every call gives until a reset, if any. Does not wait.
  virtual Status checkFault() { return {}; }
  /// Clears a fault. The core has released all that it made on this device.
  virtual Status reset() = 0;
};

using BackendDevices = std::vector<std::unique_ptr<BackendDevice>>;

struct Backend {
  /// As given in HIPSHOT_BACKEND.
  std::string_view Name;
  /// The first part of the target triple of the images that it runs.
  std::string_view Architecture;
  /// Finds at least one device, or says why not and what to do about it.
  Status (*Open)(BackendDevices &Result);
  /// The driver itself honours HIP_VISIBLE_DEVICES.
  bool HidesDevices = false;
  /// Loads the driver, without starting it, before the program's constructors
  /// run, so that it outlives their destructors.
  void (*Preload)() = nullptr;
};

} // namespace hipshot
