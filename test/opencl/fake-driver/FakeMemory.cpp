// Unified shared memory that keeps only the extension's promises: 128 bytes of
// alignment, and device memory that the host cannot touch. That is mapped only
// while a command runs. The base driver must take any address.
#include "Fake.h"

#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>
#include <sys/mman.h>

using namespace fake;

namespace {

constexpr size_t Alignment = 128;

struct Block {
  size_t Size;
  bool IsOnDevice;
};

std::mutex Mutex;
/// By the start of the mapping, which is Alignment before the allocation's.
auto &Blocks = *new std::map<char *, Block>;
int Running = 0;
clEnqueueMemcpyINTEL_fn BaseCopy;
clEnqueueMemFillINTEL_fn BaseFill;

int accessTo(const Block &Each) {
  return Each.IsOnDevice && Running == 0 ? PROT_NONE : PROT_READ | PROT_WRITE;
}

template <int Change> void countCommand(void *) {
  std::lock_guard Lock(Mutex);
  Running += Change;
  for (const auto &[Start, Each] : Blocks)
    mprotect(Start, Alignment + Each.Size, accessTo(Each));
}

template <auto &Enqueue, class... Types>
cl_int onDevice(cl_command_queue Queue, Types... Arguments) {
  auto Run = [&](void (*Function)(void *)) {
    Base.clEnqueueNativeKernel(Queue, Function, nullptr, 0, 0, nullptr, nullptr,
                               0, nullptr, nullptr);
  };
  Run(countCommand<1>);
  const cl_int Code = Enqueue(Queue, Arguments...);
  Run(countCommand<-1>);
  return Code;
}

template <auto &Enqueue, class... Types>
auto wrap(cl_int (*)(cl_command_queue, Types...)) {
  return onDevice<Enqueue, Types...>;
}

void *allocate(const char *Kind, const cl_mem_properties_intel *Properties,
               size_t Size, cl_uint Wanted) {
  constexpr cl_mem_properties_intel Flags = 0x10001, AnySize = 1 << 23;
  const bool TakesAnySize = Chosen.Vendor == Intel && Properties &&
                            Properties[0] == Flags && Properties[1] & AnySize;
  if (Wanted > Alignment || (Size > MostUsualBytes && !TakesAnySize)) {
    refuse(CL_INVALID_VALUE, "an allocation's size or alignment");
    return nullptr;
  }
  const Block Made{Size, Kind == std::string_view("device")};
  if (!Made.IsOnDevice)
    std::fprintf(stderr, "fake: allocated %zu bytes of %s memory\n", Size,
                 Kind);
  std::lock_guard Lock(Mutex);
  void *Start = mmap(nullptr, Alignment + Size, accessTo(Made),
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Start == MAP_FAILED)
    return nullptr;
  return Blocks.emplace(static_cast<char *>(Start), Made).first->first +
         Alignment;
}

void *allocateOnHost(cl_context, const cl_mem_properties_intel *Properties,
                     size_t Size, cl_uint Wanted, cl_int *) {
  return allocate("host", Properties, Size, Wanted);
}

template <bool IsShared>
void *allocateFor(cl_context, cl_device_id,
                  const cl_mem_properties_intel *Properties, size_t Size,
                  cl_uint Wanted, cl_int *) {
  return allocate(IsShared ? "shared" : "device", Properties, Size, Wanted);
}

cl_int release(cl_context, void *Address) {
  std::lock_guard Lock(Mutex);
  auto Found = Blocks.extract(static_cast<char *>(Address) - Alignment);
  if (!Found)
    return refuse(CL_INVALID_VALUE, "to free what it did not allocate");
  munmap(Found.key(), Alignment + Found.mapped().Size);
  return CL_SUCCESS;
}

cl_int describeAllocation(cl_context, const void *Inside,
                          cl_mem_info_intel Name, size_t, void *Result,
                          size_t *) {
  std::lock_guard Lock(Mutex);
  auto Next =
      Blocks.upper_bound(static_cast<char *>(const_cast<void *>(Inside)));
  if (Next == Blocks.begin())
    return refuse(CL_INVALID_VALUE, "to describe what it did not allocate");
  const auto &[Start, Each] = *--Next;
  const size_t Value = Name == CL_MEM_ALLOC_SIZE_INTEL
                           ? Each.Size
                           : reinterpret_cast<size_t>(Start + Alignment);
  std::memcpy(Result, &Value, sizeof Value);
  return CL_SUCCESS;
}

void *findExtension(cl_platform_id Platform, const char *Name) {
  auto Erase = [](auto *Function) {
    return reinterpret_cast<void *>(Function);
  };
  const std::map<std::string_view, void *> Own = {
      {"clHostMemAllocINTEL", Erase(allocateOnHost)},
      {"clDeviceMemAllocINTEL", Erase(allocateFor<false>)},
      {"clSharedMemAllocINTEL", Erase(allocateFor<true>)},
      {"clMemFreeINTEL", Erase(release)},
      {"clGetMemAllocInfoINTEL", Erase(describeAllocation)},
      {"clEnqueueMemcpyINTEL", Erase(wrap<BaseCopy>(BaseCopy))},
      {"clEnqueueMemFillINTEL", Erase(wrap<BaseFill>(BaseFill))}};
  return Own.contains(Name)
             ? Own.at(Name)
             : Base.clGetExtensionFunctionAddressForPlatform(Platform, Name);
}

decltype(Base.clEnqueueNDRangeKernel) BaseLaunch;

} // namespace

void fake::replaceUnifiedMemory(cl_icd_dispatch &Table,
                                cl_platform_id Platform) {
  auto *Find = Base.clGetExtensionFunctionAddressForPlatform;
  BaseCopy = reinterpret_cast<clEnqueueMemcpyINTEL_fn>(
      Find(Platform, "clEnqueueMemcpyINTEL"));
  BaseFill = reinterpret_cast<clEnqueueMemFillINTEL_fn>(
      Find(Platform, "clEnqueueMemFillINTEL"));
  BaseLaunch = Base.clEnqueueNDRangeKernel;
  Table.clEnqueueNDRangeKernel = wrap<BaseLaunch>(BaseLaunch);
  Table.clGetExtensionFunctionAddressForPlatform = findExtension;
}
