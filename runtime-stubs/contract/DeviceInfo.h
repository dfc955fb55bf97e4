// What a backend reports about a device. A figure that it cannot know is 0.
#pragma once

#include "contract/Commands.h"

#include <array>
#include <chrono>
#include <string>

namespace hipshot {

struct DeviceInfo {
  /// The number that the program knows it by, which the core sets.
  int Index = 0;
  std::string Name;
  /// As given to --offload-arch: sm_90, gfx950:xnack-, spirv64.
  std::string Architecture;
  /// The driver's name and version, for people.
  std::string Driver;
  std::array<char, 16> Uuid{};
  int Major = 0, Minor = 0;
  int PciDomain = 0, PciBus = 0, PciDevice = 0;

  int WarpSize = 32;
  int Multiprocessors = 0;
  int MaxBlockThreads = 0;
  int MaxMultiprocessorThreads = 0;
  int MaxMultiprocessorBlocks = 0;
  Dim3 MaxBlock, MaxGrid;
  /// In the whole grid.
  uint64_t MaxBlocks = UINT64_MAX;
  int BlockRegisters = 0, MultiprocessorRegisters = 0;
  int ClockKHz = 0, MemoryClockKHz = 0, MemoryBusBits = 0;
  /// The rate of the counter that wall_clock64() reads.
  int WallClockKHz = 0;
  int CopyEngines = 0;
  int ComputeMode = 0;
  /// Lower numbers run first.
  int LeastPriority = 0, GreatestPriority = 0;

  size_t GlobalBytes = 0, ConstantBytes = 0, CacheBytes = 0;
  size_t MostAllocationBytes = SIZE_MAX;
  bool ManagedMemory = true;
  /// By default, and the most that a kernel can ask for.
  size_t BlockSharedBytes = 0, MaxBlockSharedBytes = 0;
  size_t MultiprocessorSharedBytes = 0;
  /// Of the linear memory that a texture shows.
  size_t TextureAlignment = 256;

  bool Integrated = false;
  bool Ecc = false;
  bool KernelTimeout = false;
  bool ConcurrentKernels = false;
  bool ConcurrentManagedAccess = false;
  bool PageableMemoryAccess = false;
  bool HostNativeAtomics = false;
  bool CooperativeLaunch = false;
  /// BackendStream::apply works.
  bool StreamValues = false;
  /// BackendDevice::virtualMemory may be used.
  bool VirtualMemory = false;
  /// Memory and events can be exported and imported.
  bool SharesWithProcesses = false;
};

/// What a backend's calls were measured to cost, which gathering goes by.
struct GatherCosts {
  using Time = std::chrono::nanoseconds;

  /// A direct launch, and the least that gathering saves of it.
  Time DirectLaunch{}, LeastSaving{};
  /// The part of each launch's saving that may be spent on building graphs. It
  /// is small, so that a program comes out ahead wherever it stops.
  Time SavedDirectly{}, SavedByGraph{};
  /// Building a graph, and each of its nodes.
  Time Graph{}, Node{};
  /// The driver's one-time costs, which a short program must not meet.
  Time FirstGraph{};
};

/// How a large copy of ordinary memory was measured to go quickest, through
/// pieces of registered memory.
struct StagingSizes {
  /// 0 if the driver's own way is as quick.
  unsigned MostThreads = 0;
  /// The shortest copies that gain, and what one thread is best given.
  size_t LeastUpload = 0, LeastDownload = 0, ThreadBytes = 0;
  /// The memory is registered in multiples of the first. Both are powers of 2.
  size_t SegmentBytes = 0, MostRingBytes = 0;
  /// A power of 2. Copies up to this long need only a ring of this size.
  size_t ShortRingBytes = 0;
};

/// What the core may leave to a backend, or ask of it.
struct BackendTraits {
  /// The driver orders the null stream with blocking streams. If not, the core
  /// does so with events.
  bool OrdersNullStream = false;
  /// A copy has finished with pageable memory when it returns. If not, the
  /// core waits for it.
  bool StagesPageableCopies = false;
  /// Programs hold the driver's own stream and event handles, and may pass in
  /// streams that another library made.
  bool NativeHandles = false;
  /// createGraph works.
  bool Graphs = false;
  /// Submitting launches as graphs was measured to pay.
  bool Gathers = false;
  GatherCosts Costs;
  /// LaunchAttributes::Chained is honoured.
  bool Chains = false;
  /// Loading a small program takes little time beside starting the device.
  bool LoadsQuickly = false;
  /// AtLeast and Equal can be waited for under any mask.
  bool MasksWaits = false;
  StagingSizes Staging = {};
  /// Keeping freed device and pinned memory was measured to pay.
  bool ReusesMemory = false;
};

struct FunctionInfo {
  int MaxBlockThreads = 0;
  int Registers = 0;
  size_t StaticSharedBytes = 0, MaxDynamicSharedBytes = 0;
  size_t ConstantBytes = 0, LocalBytes = 0;
};

enum class MemoryKind {
  Device,
  Pinned,
  Managed,
  /// The program's own memory, made visible to devices.
  Registered,
  /// A __device__ or __constant__ variable.
  Variable,
  /// From BackendSamplers::createArray.
  Array,
  /// One mapping of virtual memory.
  Mapped,
  /// Another process's.
  Imported,
};

enum class StreamKind { Null, Blocking, NonBlocking };

/// Numbered as HIP and CUDA number them.
enum class Limit { StackSize, PrintfFifoSize, MallocHeapSize };

/// What another process opens memory or an event by.
struct SharedHandle {
  char Bytes[64];
};

struct EventOptions {
  bool Timing = true;
  /// A waiting thread sleeps rather than spins.
  bool BlockingWait = false;
  /// Only where the device SharesWithProcesses.
  bool Exportable = false;
};

} // namespace hipshot
