#include "backends/opencl/Device.h"

#include "abi/SpirvModule.h"
#include "backends/opencl/Module.h"
#include "backends/opencl/Stream.h"
#include "backends/opencl/pocl/Cache.h"
#include "backends/opencl/pocl/ExitGuard.h"
#include "check/Process.h"

#include <algorithm>
#include <climits>
#include <functional>

namespace hipshot::opencl {

/// What the support library's arrays are sized for.
static constexpr size_t MostThreads = 1024;
/// The most local memory that the support library and alignment take.
static constexpr size_t ReservedLocalBytes = size_t{9} << 10;
/// Programs take this much for granted, though a kernel with warp operations
/// then has less on the smallest devices.
static constexpr size_t LeastSharedBytes = size_t{32} << 10;

const char *findMissingFeature(cl_device_id Id) {
  if (textProperty(Id, CL_DEVICE_IL_VERSION).find("SPIR-V") ==
          std::string::npos ||
      property<cl_uint>(Id, CL_DEVICE_ADDRESS_BITS) != 64)
    return "64-bit SPIR-V";
  if (chooseMemoryModel(Id) == MemoryModel::None)
    return "both unified shared memory and buffers with device addresses";
  return nullptr;
}

bool runsChecks(cl_device_id Id) {
  return isPocl(Id) && chooseMemoryModel(Id) == MemoryModel::Host;
}

static DeviceInfo describe(cl_device_id Id) {
  DeviceInfo Info;
  Info.Name = textProperty(Id, CL_DEVICE_NAME);
  Info.Architecture = "spirv64";
  Info.Driver = driverName(Id);
  Info.Uuid = property<decltype(Info.Uuid)>(Id, CL_DEVICE_UUID_KHR);
  // Programs test the major version for features that every device here has.
  Info.Major = 9;

  auto Threads = static_cast<uint32_t>(std::min(
      property<size_t>(Id, CL_DEVICE_MAX_WORK_GROUP_SIZE), MostThreads));
  Info.Multiprocessors = property<cl_uint>(Id, CL_DEVICE_MAX_COMPUTE_UNITS);
  Info.MaxBlockThreads = Info.MaxMultiprocessorThreads = Threads;
  Info.MaxMultiprocessorBlocks = 1;
  Info.MaxBlock = {Threads, Threads, Threads};
  Info.MaxGrid = {INT_MAX, INT_MAX, INT_MAX};
  // CPU drivers count blocks in 32 bits, and past that repeat or drop some.
  Info.MaxBlocks = UINT32_MAX;
  Info.ClockKHz = Info.WallClockKHz =
      property<cl_uint>(Id, CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1000;

  Info.GlobalBytes = property<cl_ulong>(Id, CL_DEVICE_GLOBAL_MEM_SIZE);
  Info.ConstantBytes = std::min<size_t>(Info.GlobalBytes, INT_MAX);
  Info.CacheBytes = property<cl_ulong>(Id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  const size_t Local = property<cl_ulong>(Id, CL_DEVICE_LOCAL_MEM_SIZE);
  Info.BlockSharedBytes = Info.MaxBlockSharedBytes =
      Info.MultiprocessorSharedBytes =
          std::clamp(Local - std::min(Local, ReservedLocalBytes),
                     std::min(Local, LeastSharedBytes),
                     Device::MostSharedBytes);

  Info.Integrated = property<cl_bool>(Id, CL_DEVICE_HOST_UNIFIED_MEMORY);
  Info.Ecc = property<cl_bool>(Id, CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  Info.ConcurrentKernels = true;
  const bool UsesHostMemory = chooseMemoryModel(Id) == MemoryModel::Host;
  Info.StreamValues = Info.VirtualMemory = UsesHostMemory;
  // PoCL gives each thread one block of so small a grid. Others promise less.
  Info.CooperativeLaunch = UsesHostMemory && isPocl(Id);
  Info.ConcurrentManagedAccess = Info.PageableMemoryAccess =
      Info.HostNativeAtomics = sharesHostMemory(Id);
  return Info;
}

Device::Device(cl_context Context, cl_device_id Id)
    : Context(Context), Id(Id), Storage(createMemory(Context, Id)),
      Access(Context, Id, *Storage), Support(*Storage, Access) {
  Info = describe(Id);
  Info.MostAllocationBytes = Storage->mostBytes();
  Info.ManagedMemory = Storage->hasManaged();
  Traits.MasksWaits = true;
  if (runsChecks(Id))
    checker::allow(Info.Multiprocessors);
}

std::string Device::extractFacts(std::string_view Image) {
  return splitSpirvImage(Image).Facts;
}

Status Device::loadModule(std::string_view Image, const ImageFacts &Facts,
                          std::unique_ptr<BackendModule> &Result) {
  auto Loaded = std::make_unique<Module>(*this, Image);
  HIPSHOT_TRY(Loaded->createSegment(Facts));
  Result = std::move(Loaded);
  return {};
}

size_t Device::sizeOf(void *Base) {
  return checker::isOn() ? WithMargins.sizeOf(Base) : Storage->sizeOf(Base);
}

Status Device::allocate(MemoryKind Kind, size_t Size, unsigned, void *&Result) {
  if (Kind == MemoryKind::Managed && !Info.ManagedMemory)
    return {Error::NotSupported,
            Info.Name + " has no managed memory; use hipMalloc and hipMemcpy"};
  if (Size > Info.GlobalBytes)
    Result = nullptr;
  else
    Result = checker::isOn() ? WithMargins.allocate(Kind, Size)
                             : Storage->allocate(Kind, Size);
  if (!Result)
    return Error::OutOfMemory;
  if (Kind != MemoryKind::Pinned)
    BytesInUse += sizeOf(Result);
  return {};
}

Status Device::registerHost(void *Host, size_t, void *&Mapped) {
  if (!Info.PageableMemoryAccess)
    return {Error::NotSupported,
            Info.Name + " cannot map the program's own memory; allocate it "
                        "with hipHostMalloc"};
  Mapped = Host;
  return {};
}

Status Device::release(MemoryKind Kind, void *Base) {
  if (Kind == MemoryKind::Registered)
    return {};
  if (Kind != MemoryKind::Pinned)
    BytesInUse -= sizeOf(Base);
  if (checker::isOn()) [[unlikely]]
    WithMargins.release(Base);
  else
    Storage->release(Base);
  return {};
}

Status Device::memoryUse(size_t &Free, size_t &Total) {
  Total = Info.GlobalBytes;
  Free = Total - std::min<size_t>(BytesInUse, Total);
  return {};
}

Status Device::createStream(StreamKind, int,
                            std::unique_ptr<BackendStream> &Result) {
  const cl_queue_properties Timed[] = {CL_QUEUE_PROPERTIES,
                                       CL_QUEUE_PROFILING_ENABLE, 0};
  cl_int Code = CL_SUCCESS;
  CommandQueueRef Queue(
      api(Id).clCreateCommandQueueWithProperties(Context, Id, Timed, &Code));
  HIPSHOT_TRY(check(Code, "create a queue"));
  Result = std::make_unique<Stream>(*this, std::move(Queue));
  return {};
}

void Device::noteBusy(Stream &Used) {
  std::lock_guard Lock(Mutex);
  Busy.insert(&Used);
}

void Device::forget(Stream &Destroyed) {
  std::lock_guard Lock(Mutex);
  Busy.erase(&Destroyed);
}

Status Device::createEvent(EventOptions,
                           std::unique_ptr<BackendEvent> &Result) {
  Result = std::make_unique<Event>(*this);
  return {};
}

Status Device::synchronize() {
  std::vector<EventRef> Pending;
  {
    std::lock_guard Lock(Mutex);
    std::erase_if(Busy, std::mem_fn(&Stream::retireIfIdle));
    for (Stream *S : Busy)
      Pending.push_back(S->lastCommand());
  }
  cl_int Worst = CL_COMPLETE;
  for (const EventRef &Command : Pending)
    Worst = std::min(Worst, waitFor(Command));
  return outcome(Worst);
}

Status Device::reset() {
  findFailedCommand();
  Support.reset();
  return {};
}

/// Rusticl answers no question about a command while llvmpipe runs it.
static std::function<bool()> listenForStart(const EventRef &Command) {
  using Flag = std::shared_ptr<std::atomic<bool>>;
  Flag HasStarted = std::make_shared<std::atomic<bool>>(false);
  auto Notify = [](cl_event, cl_int, void *Copy) {
    **std::unique_ptr<Flag>(static_cast<Flag *>(Copy)) = true;
  };
  auto *Copy = new Flag(HasStarted);
  if (api(Command.get())
          .clSetEventCallback(Command.get(), CL_RUNNING, Notify, Copy) !=
      CL_SUCCESS)
    Notify(nullptr, 0, Copy);
  return [HasStarted] { return HasStarted->load(); };
}

void Device::watch(EventRef Command) {
  pocl::startBeforeExit(isRusticl(Id) ? listenForStart(Command) : [Command] {
    return executionStatus(Command) <= CL_RUNNING;
  });
  std::lock_guard Lock(Mutex);
  Watched.push_back(std::move(Command));
  IsWatching = true;
}

cl_int Device::findFailedCommand() {
  cl_int Worst = CL_COMPLETE;
  std::lock_guard Lock(Mutex);
  std::erase_if(Watched, [&](const EventRef &Command) {
    cl_int Stage = executionStatus(Command);
    Worst = std::min(Worst, Stage);
    return Stage <= CL_COMPLETE;
  });
  IsWatching = !Watched.empty();
  return Worst;
}

Status Device::describeFailedCommand(cl_int Code) const {
  if (auto Problem = isPocl(Id) ? pocl::findCacheProblem() : std::nullopt)
    return {Error::LaunchFailure, *Problem};
  return {Error::LaunchFailure,
          Info.Driver + " could not compile or run a kernel (error " +
              std::to_string(Code) + "); " +
              (isPocl(Id) ? "check that its linker is installed"
                          : "check the kernel's memory accesses")};
}

Status Device::outcome(cl_int Stage) {
  if (cl_int Code = std::min(Stage, IsWatching ? findFailedCommand() : Stage);
      Code < 0)
    return Support.fail(describeFailedCommand(Code));
  HIPSHOT_TRY(Support.poll());
  return Stage == CL_COMPLETE ? Error::None : Error::NotReady;
}

} // namespace hipshot::opencl
