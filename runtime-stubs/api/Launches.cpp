// Every way to launch a kernel but its stub, which calls the core directly.
#include "api/Describe.h"
#include "graph/Graph.h"
#include "streams/StreamSet.h"
#include "support/Demangle.h"

#include <hipshot/api/extensions.h>

#include <utility>

using namespace hipshot;

/// Reads the HIP_LAUNCH_PARAM list in Extra.
static Status findBuffer(void **Extra, const void *&Buffer, size_t &Size) {
  for (; *Extra != HIP_LAUNCH_PARAM_END; Extra += 2) {
    if (*Extra == HIP_LAUNCH_PARAM_BUFFER_POINTER && Extra[1])
      Buffer = Extra[1];
    else if (*Extra == HIP_LAUNCH_PARAM_BUFFER_SIZE && Extra[1])
      Size = *static_cast<const size_t *>(Extra[1]);
    else
      return {Error::InvalidValue,
              "a launch has a malformed 'extra' list; give the buffer and its "
              "size, then HIP_LAUNCH_PARAM_END"};
  }
  return require(Buffer || !Size);
}

static Status copyBuffer(const LoadedKernel &Loaded, void **Extra,
                         ArgumentBlock &Storage, Launch &Result) {
  const void *Buffer = nullptr;
  size_t Size = 0;
  HIPSHOT_TRY(findBuffer(Extra, Buffer, Size));
  // Only the program knows the size for a kernel from another compiler.
  const KernelFacts &Facts = Loaded.facts();
  size_t Needed = Loaded.hasLayout() ? Facts.BlockSize : Size;
  if (Size < Needed || Needed > MaxBlockSize)
    return {Error::InvalidValue,
            "an argument buffer of " + std::to_string(Size) +
                " bytes does not fit " +
                demangle(Facts.Name, Facts.Arguments.size()) +
                "; lay it out as a struct of the parameters"};
  char *Block = Storage.reserve(Needed);
  if (Needed)
    memcpy(Block, Buffer, Needed);
  Result.Arguments = Block;
  Result.ArgumentBytes = Needed;
  return {};
}

Status hipshot::describeLaunch(Device &On, const void *Handle,
                               const LaunchShape &Shape, void **Arguments,
                               void **Extra, ArgumentBlock &Storage,
                               Launch &Result) {
  Result = {nullptr, Shape, nullptr, 0};
  HIPSHOT_TRY(findKernel(Handle, Result.Callee));
  if (Arguments && Extra)
    return {Error::InvalidValue,
            "a launch has both an argument list and a buffer; pass only one"};
  LoadedKernel *Loaded = nullptr;
  HIPSHOT_TRY(Result.Callee->load(On, Loaded));
  if (Extra)
    return copyBuffer(*Loaded, Extra, Storage, Result);
  char *Block = Storage.reserve(Loaded->facts().BlockSize);
  Result.Arguments = Block;
  return Result.Callee->pack(On, Arguments, Block, Result.ArgumentBytes);
}

static Status recordIfGiven(Stream &On, hipEvent_t Handle) {
  if (!Handle)
    return {};
  Event *Marker = nullptr;
  HIPSHOT_TRY(findEvent(Handle, Marker));
  return On.record(*Marker);
}

static hipError_t launch(const void *Callee, const LaunchShape &Shape,
                         hipStream_t Handle, void **Arguments, void **Extra,
                         hipEvent_t Start = nullptr,
                         hipEvent_t Stop = nullptr) {
  return withStream(Handle, [&](Stream &On) {
    ArgumentBlock Storage;
    Launch Work;
    HIPSHOT_TRY(describeLaunch(On.device(), Callee, Shape, Arguments, Extra,
                               Storage, Work));
    HIPSHOT_TRY(recordIfGiven(On, Start));
    HIPSHOT_TRY(On.launch(Work));
    return recordIfGiven(On, Stop);
  });
}

hipError_t __hipPushCallConfiguration(dim3 Grid, dim3 Block, size_t SharedBytes,
                                      hipStream_t Handle) {
  pushConfiguration(
      {toShape(Grid, Block, SharedBytes), resolveDefaultStream(Handle)});
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *Grid, dim3 *Block,
                                     size_t *SharedBytes, hipStream_t *Handle) {
  if (!Grid || !Block || !SharedBytes || !Handle)
    return finish(Error::InvalidValue);
  CallConfiguration Call;
  if (Status Popped = popConfiguration(Call); !Popped.ok())
    return finish(Popped);
  const LaunchShape &Shape = Call.Shape;
  *Grid = {Shape.Grid.X, Shape.Grid.Y, Shape.Grid.Z};
  *Block = {Shape.Block.X, Shape.Block.Y, Shape.Block.Z};
  *SharedBytes = Shape.SharedBytes;
  *Handle = static_cast<hipStream_t>(Call.Stream);
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void *Callee, dim3 Grid, dim3 Block,
                           void **Arguments, size_t SharedBytes,
                           hipStream_t Handle) {
  return launch(Callee, toShape(Grid, Block, SharedBytes), Handle, Arguments,
                nullptr);
}

/// What hipSetupArgument has been given since the thread's last launch of it.
static thread_local std::vector<char> GivenArguments;

hipError_t hipConfigureCall(dim3 Grid, dim3 Block, size_t SharedBytes,
                            hipStream_t Handle) {
  return __hipPushCallConfiguration(Grid, Block, SharedBytes, Handle);
}

hipError_t hipSetupArgument(const void *Argument, size_t Bytes, size_t Offset) {
  if (!Argument || Bytes > MaxBlockSize || Offset > MaxBlockSize - Bytes)
    return finish(Error::InvalidValue);
  GivenArguments.resize(std::max(GivenArguments.size(), Offset + Bytes));
  std::copy_n(static_cast<const char *>(Argument), Bytes,
              GivenArguments.data() + Offset);
  return hipSuccess;
}

hipError_t hipLaunchByPtr(const void *Callee) {
  std::vector<char> Buffer = std::exchange(GivenArguments, {});
  CallConfiguration Call;
  if (Status Popped = popConfiguration(Call); !Popped.ok())
    return finish(Popped);
  size_t Size = Buffer.size();
  void *Extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, Buffer.data(),
                   HIP_LAUNCH_PARAM_BUFFER_SIZE, &Size, HIP_LAUNCH_PARAM_END};
  return launch(Callee, Call.Shape, static_cast<hipStream_t>(Call.Stream),
                nullptr, Size != 0 ? Extra : nullptr);
}

// The only flag allows reordering, which is never required.
hipError_t hipExtLaunchKernel(const void *Callee, dim3 Grid, dim3 Block,
                              void **Arguments, size_t SharedBytes,
                              hipStream_t Handle, hipEvent_t Start,
                              hipEvent_t Stop, int /*Flags*/) {
  return launch(Callee, toShape(Grid, Block, SharedBytes), Handle, Arguments,
                nullptr, Start, Stop);
}

hipError_t hipModuleLaunchKernel(hipFunction_t Callee, unsigned GridX,
                                 unsigned GridY, unsigned GridZ,
                                 unsigned BlockX, unsigned BlockY,
                                 unsigned BlockZ, unsigned SharedBytes,
                                 hipStream_t Handle, void **Arguments,
                                 void **Extra) {
  if (!Callee)
    return finish(Error::InvalidHandle);
  return launch(Callee,
                {{GridX, GridY, GridZ}, {BlockX, BlockY, BlockZ}, SharedBytes},
                Handle, Arguments, Extra);
}

hipError_t hipExtModuleLaunchKernel(hipFunction_t Callee, uint32_t ThreadsX,
                                    uint32_t ThreadsY, uint32_t ThreadsZ,
                                    uint32_t BlockX, uint32_t BlockY,
                                    uint32_t BlockZ, size_t SharedBytes,
                                    hipStream_t Handle, void **Arguments,
                                    void **Extra, hipEvent_t Start,
                                    hipEvent_t Stop, uint32_t /*Flags*/) {
  if (!Callee)
    return finish(Error::InvalidHandle);
  if (std::max({BlockX, BlockY, BlockZ}) > INT32_MAX)
    return finish(Error::InvalidValue);
  Dim3 Block{std::min(BlockX, ThreadsX), std::min(BlockY, ThreadsY),
             std::min(BlockZ, ThreadsZ)};
  if (!Block.volume() || ThreadsX % Block.X || ThreadsY % Block.Y ||
      ThreadsZ % Block.Z)
    return finish({Error::InvalidValue,
                   "hipExtModuleLaunchKernel was given part of a block; round "
                   "the thread counts up to whole blocks"});
  Dim3 Grid{ThreadsX / Block.X, ThreadsY / Block.Y, ThreadsZ / Block.Z};
  return launch(Callee, {Grid, Block, SharedBytes}, Handle, Arguments, Extra,
                Start, Stop);
}

hipError_t hipHccModuleLaunchKernel(hipFunction_t Callee, uint32_t ThreadsX,
                                    uint32_t ThreadsY, uint32_t ThreadsZ,
                                    uint32_t BlockX, uint32_t BlockY,
                                    uint32_t BlockZ, size_t SharedBytes,
                                    hipStream_t Handle, void **Arguments,
                                    void **Extra, hipEvent_t Start,
                                    hipEvent_t Stop) {
  return hipExtModuleLaunchKernel(Callee, ThreadsX, ThreadsY, ThreadsZ, BlockX,
                                  BlockY, BlockZ, SharedBytes, Handle,
                                  Arguments, Extra, Start, Stop);
}

static Status launchTogether(Stream &On, const void *Callee,
                             const LaunchShape &Shape, void **Arguments) {
  ArgumentBlock Storage;
  Launch Work;
  HIPSHOT_TRY(describeLaunch(On.device(), Callee, Shape, Arguments, nullptr,
                             Storage, Work));
  Work.Attributes.Cooperative = true;
  return On.launch(Work);
}

hipError_t hipLaunchCooperativeKernel(const void *Callee, dim3 Grid, dim3 Block,
                                      void **Arguments, unsigned SharedBytes,
                                      hipStream_t Handle) {
  return withStream(Handle, [&](Stream &On) {
    return launchTogether(On, Callee, toShape(Grid, Block, SharedBytes),
                          Arguments);
  });
}

hipError_t hipModuleLaunchCooperativeKernel(
    hipFunction_t Callee, unsigned GridX, unsigned GridY, unsigned GridZ,
    unsigned BlockX, unsigned BlockY, unsigned BlockZ, unsigned SharedBytes,
    hipStream_t Handle, void **Arguments) {
  if (!Callee)
    return finish(Error::InvalidHandle);
  return hipLaunchCooperativeKernel(Callee, {GridX, GridY, GridZ},
                                    {BlockX, BlockY, BlockZ}, Arguments,
                                    SharedBytes, Handle);
}

/// Makes each stream wait for the work that all have been given.
static Status joinStreams(std::span<Stream *const> All) {
  for (Stream *Each : All.first(All.size() > 1 ? All.size() : 0)) {
    Event *Marker = nullptr;
    StreamSet &Owner = streamsOf(Each->device());
    HIPSHOT_TRY(Owner.createEvent({.Timing = false}, Marker));
    Status Result = Each->record(*Marker);
    for (Stream *Other : All)
      if (Other != Each && Result.ok())
        Result = Other->wait(*Marker);
    Owner.destroy(*Marker);
    HIPSHOT_TRY(Result);
  }
  return {};
}

hipError_t hipExtLaunchMultiKernelMultiDevice(hipLaunchParams *Given, int Count,
                                              unsigned Flags) {
  return withCurrentDevice([&](Device &) -> Status {
    HIPSHOT_TRY(require(Given && size_t(Count) - 1 < Device::all().size() &&
                        Flags <= (hipCooperativeLaunchMultiDeviceNoPreSync |
                                  hipCooperativeLaunchMultiDeviceNoPostSync)));
    // All are checked before any is launched.
    std::vector<Stream *> Streams;
    std::vector<KernelCall> Calls;
    for (const hipLaunchParams &Each : std::span(Given, Count)) {
      Stream *On = nullptr;
      HIPSHOT_TRY(findStream(Each.stream, On));
      HIPSHOT_TRY(require(std::ranges::find(Calls, &On->device(),
                                            &KernelCall::On) == Calls.end()));
      ArgumentBlock Storage;
      Launch Work;
      HIPSHOT_TRY(
          describeLaunch(On->device(), Each.func,
                         toShape(Each.gridDim, Each.blockDim, Each.sharedMem),
                         Each.args, nullptr, Storage, Work));
      Dispatch Trial;
      HIPSHOT_TRY(Calls.emplace_back(KernelCall::from(On->device(), Work))
                      .prepare(Trial));
      Streams.push_back(On);
    }
    if (!(Flags & hipCooperativeLaunchMultiDeviceNoPreSync))
      HIPSHOT_TRY(joinStreams(Streams));
    for (size_t Index = 0; Index != Calls.size(); ++Index)
      HIPSHOT_TRY(Streams[Index]->launch(Calls[Index].toLaunch()));
    return Flags & hipCooperativeLaunchMultiDeviceNoPostSync
               ? Status()
               : joinStreams(Streams);
  });
}
