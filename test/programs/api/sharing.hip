// Virtual memory, sharing with another process, and what is known of pointers.
// LEVELS: 3
#include "expect-error.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/// With Table and Out at one place and full of zeros, this counts the turns.
__global__ void countTurns(const unsigned *Table, unsigned *Out, int Turns) {
  for (int I = 0; I != Turns; ++I)
    Out[Table[I + 1]] = Table[0] + 1;
}

static const hipMemAllocationProp Properties{
    hipMemAllocationTypePinned,
    hipMemHandleTypePosixFileDescriptor,
    {hipMemLocationTypeDevice, 0},
    nullptr,
    {}};
constexpr auto AsFile = hipMemHandleTypePosixFileDescriptor;

static hipError_t setAccess(void *Base, size_t Size, hipMemAccessFlags Flags) {
  const hipMemAccessDesc Access{Properties.location, Flags};
  return hipMemSetAccess(Base, Size, &Access, 1);
}

static char *mapTwice(hipMemGenericAllocationHandle_t Memory, size_t Size) {
  void *Base = nullptr;
  HIP_OK(hipMemAddressReserve(&Base, 3 * Size, 4 * Size, nullptr, 0));
  EXPECT(reinterpret_cast<uintptr_t>(Base) % (4 * Size) == 0);
  HIP_OK(hipMemMap(Base, Size, 0, Memory, 0));
  HIP_OK(hipMemMap(static_cast<char *>(Base) + Size, Size, 0, Memory, 0));
  HIP_OK(hipMemRelease(Memory));
  return static_cast<char *>(Base);
}

static Values readWords(const void *From, size_t Count) {
  Values Words(Count);
  HIP_OK(hipMemcpy(Words.data(), From, 4 * Count, hipMemcpyDeviceToHost));
  return Words;
}

/// What the other process is given. It sets the first word of each memory
/// to 77.
struct Invitation {
  int File = -1;
  size_t Size = 0;
  bool HasHandles = false;
  hipIpcMemHandle_t Memory = {};
  hipIpcEventHandle_t Event = {};
};

static int runGuest(int Pipe) {
  Invitation Given;
  EXPECT(read(Pipe, &Given, sizeof Given) == sizeof Given);
  if (Given.HasHandles) {
    void *Opened = nullptr;
    hipEvent_t Done = nullptr;
    HIP_OK(hipIpcOpenMemHandle(&Opened, Given.Memory,
                               hipIpcMemLazyEnablePeerAccess));
    HIP_OK(hipIpcOpenEventHandle(&Done, Given.Event));
    HIP_OK(hipMemsetD32Async(Opened, 77, 1));
    HIP_OK(hipEventRecord(Done));
    EXPECT_ERROR(hipErrorInvalidValue, hipFree(Opened));
    HIP_OK(hipIpcCloseMemHandle(Opened));
    EXPECT_ERROR(hipErrorInvalidValue, hipIpcCloseMemHandle(Opened));
  } else {
    hipMemGenericAllocationHandle_t Memory = nullptr;
    HIP_OK(hipMemImportFromShareableHandle(&Memory, &Given.File, AsFile));
    char *Base = mapTwice(Memory, Given.Size);
    HIP_OK(setAccess(Base, Given.Size, hipMemAccessFlagsProtReadWrite));
    HIP_OK(hipMemsetD32(Base, 77, 1));
  }
  return failures;
}

static void invite(const Invitation &Given) {
  int Pipe[2], Status = -1;
  EXPECT(pipe(Pipe) == 0 && write(Pipe[1], &Given, sizeof Given) > 0);
  std::string Self = "/proc/self/exe", Number = std::to_string(Pipe[0]);
  char *Arguments[] = {Self.data(), Number.data(), nullptr};
  pid_t Guest = 0;
  EXPECT(posix_spawn(&Guest, Self.c_str(), nullptr, nullptr, Arguments,
                     environ) == 0);
  EXPECT(waitpid(Guest, &Status, 0) == Guest && Status == 0);
}

static void checkVirtualMemory(size_t Size) {
  hipMemGenericAllocationHandle_t Memory = nullptr;
  EXPECT_ERROR(hipErrorInvalidValue,
               hipMemCreate(&Memory, Size + 1, &Properties, 0));
  HIP_OK(hipMemCreate(&Memory, Size, &Properties, 0));
  char *Base = mapTwice(Memory, Size), *Twin = Base + Size;
  EXPECT_ERROR(hipErrorInvalidValue, hipMemRelease(Memory));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemset(Base, 0, 4));
  HIP_OK(setAccess(Base, 2 * Size, hipMemAccessFlagsProtReadWrite));

  // The table guard must not take the two addresses for two memories.
  HIP_OK(hipMemsetD32(Base, 0, Size / 4));
  countTurns<<<1, 1>>>(reinterpret_cast<unsigned *>(Base),
                       reinterpret_cast<unsigned *>(Twin), 64);
  // Within one kernel, a GPU's caches do take them for two.
  hipDeviceProp_t Device;
  HIP_OK(hipGetDeviceProperties(&Device, 0));
  const Values Across = readWords(Twin - 4, 3);
  EXPECT(Across[0] == 0 && Across[1] != 0 && Across[2] == 0);
  EXPECT(Across[1] == 64 || std::string(Device.gcnArchName) != "spirv64");
  EXPECT_ERROR(hipErrorInvalidValue, hipMemset(Twin + 4, 0, Size));

  // Nor may the optimiser, which would find the first fill dead.
  DeviceArray<unsigned> Out(1);
  hipGraph_t Graph = nullptr;
  hipGraphExec_t Exec = nullptr;
  HIP_OK(hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeGlobal));
  HIP_OK(hipMemsetD32Async(Base, 8, 1, hipStreamPerThread));
  HIP_OK(hipMemcpyDtoDAsync(Out.get(), Twin, 4, hipStreamPerThread));
  HIP_OK(hipMemsetD32Async(Base, 9, 1, hipStreamPerThread));
  HIP_OK(hipStreamEndCapture(hipStreamPerThread, &Graph));
  HIP_OK(hipGraphInstantiateWithFlags(&Exec, Graph, 0));
  HIP_OK(hipGraphLaunch(Exec, hipStreamPerThread));
  expectEqual("graph", Out.read(), {8});

  Invitation Given;
  hipMemAllocationProp Told{};
  Given.Size = Size;
  HIP_OK(hipMemRetainAllocationHandle(&Memory, Twin + 8));
  HIP_OK(hipMemGetAllocationPropertiesFromHandle(&Told, Memory));
  EXPECT(Told.requestedHandleType == AsFile);
  HIP_OK(hipMemExportToShareableHandle(&Given.File, Memory, AsFile, 0));
  fcntl(Given.File, F_SETFD, 0);
  invite(Given);
  expectEqual("other process", readWords(Twin, 2), {77, 0});

  unsigned long long Flags = 0;
  HIP_OK(setAccess(Twin, Size, hipMemAccessFlagsProtRead));
  HIP_OK(hipMemGetAccess(&Flags, &Properties.location, Twin + 1));
  EXPECT(Flags == hipMemAccessFlagsProtRead);
  EXPECT_ERROR(hipErrorInvalidValue, hipMemset(Twin, 0, 4));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemMap(Twin, Size, 0, Memory, 0));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemUnmap(Base, 3 * Size));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemAddressFree(Base, 3 * Size));
  EXPECT_ERROR(hipErrorInvalidValue, hipFree(Base));
  HIP_OK(hipMemRelease(Memory));
  HIP_OK(hipMemUnmap(Base, 2 * Size));
  EXPECT_ERROR(hipErrorInvalidValue, hipGraphLaunch(Exec, hipStreamPerThread));
  HIP_OK(hipMemAddressFree(Base, 3 * Size));
  HIP_OK(hipGraphExecDestroy(Exec));
  HIP_OK(hipGraphDestroy(Graph));
}

static void checkHandles() {
  DeviceArray<unsigned> Memory(Values{1, 2});
  hipDeviceProp_t Device;
  hipEvent_t Done = nullptr;
  Invitation Given;
  HIP_OK(hipGetDeviceProperties(&Device, 0));
  if (!Device.ipcEventSupported) {
    std::puts("This device shares no allocations, and must refuse to.");
    EXPECT_ERROR(hipErrorNotSupported,
                 hipIpcGetMemHandle(&Given.Memory, Memory.get()));
    return;
  }
  Given.HasHandles = true;
  HIP_OK(hipEventCreateWithFlags(&Done,
                                 hipEventInterprocess | hipEventDisableTiming));
  HIP_OK(hipIpcGetMemHandle(&Given.Memory, Memory.get()));
  HIP_OK(hipIpcGetEventHandle(&Given.Event, Done));
  invite(Given);
  HIP_OK(hipEventSynchronize(Done));
  expectEqual("shared allocation", Memory.read(), {77, 2});
}

static void checkAttributes() {
  char *Managed = nullptr;
  auto Read = [&](hipMemRangeAttribute Which, size_t Bytes) {
    int Value = 9;
    HIP_OK(hipMemRangeGetAttribute(&Value, 4, Which, Managed, Bytes));
    return Value;
  };
  HIP_OK(hipMallocManaged(&Managed, 8192));
  HIP_OK(hipMemAdvise(Managed + 1, 1, hipMemAdviseSetReadMostly, 0));
  HIP_OK(hipMemAdvise(Managed, 8192, hipMemAdviseSetAccessedBy, 0));
  HIP_OK(hipMemPrefetchAsync(Managed, 8192, hipCpuDeviceId));
  EXPECT(Read(hipMemRangeAttributeReadMostly, 4096) == 1);
  EXPECT(Read(hipMemRangeAttributeReadMostly, 4097) == 0);
  EXPECT(Read(hipMemRangeAttributeAccessedBy, 8192) == 0);
  EXPECT(Read(hipMemRangeAttributeLastPrefetchLocation, 1) == hipCpuDeviceId);
  HIP_OK(hipFree(Managed));
  HIP_OK(hipMallocManaged(&Managed, 8192));
  EXPECT(Read(hipMemRangeAttributeAccessedBy, 1) == hipInvalidDeviceId);
  HIP_OK(hipFree(Managed));

  void *Fine = nullptr;
  int One = 1;
  bool Told = false;
  EXPECT_ERROR(hipErrorInvalidValue,
               hipExtMallocWithFlags(&Fine, 4, hipMallocSignalMemory));
  HIP_OK(hipExtMallocWithFlags(&Fine, 1 << 22, hipDeviceMallocFinegrained));
  HIP_OK(hipPointerSetAttribute(&One, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, Fine));
  HIP_OK(
      hipPointerGetAttribute(&Told, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, Fine));
  HIP_OK(hipMemset(Fine, 0, 1 << 22));
  EXPECT(Told && hipStreamQuery(nullptr) == hipSuccess);
  HIP_OK(hipFree(Fine));

  hipMemPool_t Pool = nullptr;
  hipMemAccessDesc Access{Properties.location, hipMemAccessFlagsProtNone};
  HIP_OK(hipDeviceGetMemPool(&Pool, 0));
  EXPECT_ERROR(hipErrorInvalidDevice, hipMemPoolSetAccess(Pool, &Access, 1));
  HIP_OK(hipMemPoolGetAccess(&Access.flags, Pool, &Access.location));
  EXPECT(Access.flags == hipMemAccessFlagsProtReadWrite);
}

int main(int Count, char **Arguments) {
  if (Count > 1)
    return runGuest(std::stoi(Arguments[1]));
  int IsVirtual = 0;
  size_t Size = 0;
  HIP_OK(hipDeviceGetAttribute(
      &IsVirtual, hipDeviceAttributeVirtualMemoryManagementSupported, 0));
  hipError_t Code = hipMemGetAllocationGranularity(
      &Size, &Properties, hipMemAllocationGranularityMinimum);
  if (IsVirtual) {
    HIP_OK(Code);
    checkVirtualMemory(Size);
  } else {
    std::puts("This device has no virtual memory, and must refuse it.");
    EXPECT_ERROR(hipErrorNotSupported, Code);
  }
  checkHandles();
  checkAttributes();
  return finish();
}
