// Every kind of allocation, and what the runtime says about a pointer.
// LEVELS: 0
#include "expect-error.h"

__global__ void store(int *To, int Value) { *To = Value; }

static int load(const int *From, hipStream_t Stream = nullptr) {
  int Value = 0;
  HIP_OK(hipMemcpyWithStream(&Value, From, sizeof Value, hipMemcpyDefault,
                             Stream));
  return Value;
}

static hipPointerAttribute_t attributesOf(const void *Ptr) {
  hipPointerAttribute_t Result;
  HIP_OK(hipPointerGetAttributes(&Result, Ptr));
  return Result;
}

static void deviceMemory() {
  int Local = 0, *Ptr = &Local;
  HIP_OK(hipMalloc(&Ptr, 0));
  EXPECT(!Ptr);
  EXPECT_ERROR(hipErrorOutOfMemory, hipMalloc(&Ptr, SIZE_MAX));
  HIP_OK(hipMalloc(&Ptr, 400));
  EXPECT(uintptr_t(Ptr) % 256 == 0);
  hipPointerAttribute_t Inner = attributesOf(Ptr + 7);
  EXPECT(Inner.type == hipMemoryTypeDevice && Inner.device == 0);
  EXPECT(Inner.devicePointer == Ptr + 7 && !Inner.hostPointer);
  EXPECT(attributesOf(&Local).type == hipMemoryTypeUnregistered);

  void *Base = nullptr;
  size_t Size = 0;
  HIP_OK(hipMemGetAddressRange(&Base, &Size, Ptr + 99));
  EXPECT(Base == Ptr && Size == 400);
  HIP_OK(hipPointerGetAttribute(&Base, HIP_POINTER_ATTRIBUTE_DEVICE_POINTER,
                                Ptr + 1));
  EXPECT(Base == Ptr + 1);
  unsigned Flags = 0;
  EXPECT_ERROR(hipErrorInvalidValue, hipHostGetFlags(&Flags, Ptr));
  EXPECT_ERROR(hipErrorNotFound, hipMemGetAddressRange(&Base, &Size, &Local));
  EXPECT_ERROR(hipErrorInvalidValue, hipFree(Ptr + 1));
  EXPECT_ERROR(hipErrorInvalidValue, hipFree(&Local));
  HIP_OK(hipFree(Ptr));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemPtrGetInfo(Ptr, &Size));
  EXPECT_ERROR(hipErrorOutOfMemory,
               hipMallocPitch(&Ptr, &Size, 1ul << 32, 1ul << 32));
}

static void hostMemory() {
  int *Pinned = nullptr, *Mapped = nullptr;
  unsigned Flags = 0;
  EXPECT_ERROR(hipErrorInvalidValue,
               hipHostMalloc(&Pinned, 8,
                             hipHostMallocCoherent | hipHostMallocNonCoherent));
  HIP_OK(hipHostMalloc(&Pinned, 8, hipHostMallocMapped));
  HIP_OK(hipHostGetFlags(&Flags, Pinned));
  EXPECT(Flags == hipHostMallocMapped);
  EXPECT(attributesOf(Pinned).type == hipMemoryTypeHost);
  HIP_OK(hipHostGetDevicePointer(&Mapped, Pinned + 1, 0));
  store<<<1, 1>>>(Mapped, 5);
  HIP_OK(hipDeviceSynchronize());
  EXPECT(Pinned[1] == 5);
  EXPECT_ERROR(hipErrorHostMemoryNotRegistered, hipHostUnregister(Pinned));
  HIP_OK(hipHostFree(Pinned));

  std::vector<int> Own(5000);
  EXPECT_ERROR(hipErrorInvalidValue,
               hipHostGetDevicePointer(&Mapped, Own.data(), 0));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipHostRegister(Own.data(), size_t{1} << 46, 0));
  HIP_OK(hipHostRegister(Own.data(), Own.size() * sizeof(int),
                         hipHostRegisterMapped));
  EXPECT_ERROR(hipErrorHostMemoryAlreadyRegistered,
               hipHostRegister(&Own[1], 4, 0));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipHostRegister(Own.data(), size_t{1} << 46, 0));
  HIP_OK(hipHostGetDevicePointer(&Mapped, &Own[4999], 0));
  EXPECT(attributesOf(Mapped).hostPointer == &Own[4999]);
  store<<<1, 1>>>(Mapped, 6);
  EXPECT_ERROR(hipErrorInvalidValue, hipFree(Own.data()));
  HIP_OK(hipHostUnregister(Own.data()));
  EXPECT(Own[4999] == 6);
  EXPECT_ERROR(hipErrorHostMemoryNotRegistered, hipHostUnregister(Own.data()));
}

static void managedMemory() {
  int *Ptr = nullptr;
  EXPECT_ERROR(hipErrorInvalidValue, hipMallocManaged(&Ptr, 0));
  HIP_OK(hipMallocManaged(&Ptr, 4096));
  EXPECT(attributesOf(Ptr).isManaged);
  HIP_OK(hipMemAdvise(Ptr, 4096, hipMemAdviseSetPreferredLocation, 0));
  HIP_OK(hipMemPrefetchAsync(Ptr, 4096, 0));
  store<<<1, 1>>>(Ptr, 7);
  HIP_OK(hipMemPrefetchAsync(Ptr, 4096, hipCpuDeviceId));
  // A fill of memory that the host can see has finished when it returns.
  HIP_OK(hipMemset(Ptr + 1, 1, sizeof(int)));
  EXPECT(Ptr[0] == 7 && Ptr[1] == 0x01010101);
  EXPECT_ERROR(hipErrorInvalidValue, hipMemPrefetchAsync(Ptr, 4097, 0));
  EXPECT_ERROR(hipErrorInvalidDevice, hipMemPrefetchAsync(Ptr, 4096, 99));
  HIP_OK(hipStreamAttachMemAsync(nullptr, Ptr, 0, hipMemAttachGlobal));

  // An allocation at the same address is another buffer.
  unsigned First = 0, Second = 0;
  HIP_OK(hipPointerGetAttribute(&First, HIP_POINTER_ATTRIBUTE_BUFFER_ID, Ptr));
  HIP_OK(hipFree(Ptr));
  HIP_OK(hipMallocManaged(&Ptr, 4096));
  HIP_OK(hipPointerGetAttribute(&Second, HIP_POINTER_ATTRIBUTE_BUFFER_ID, Ptr));
  EXPECT(First != 0 && Second != 0 && First != Second);
  HIP_OK(hipFree(Ptr));
}

static uint64_t poolFigure(hipMemPool_t Pool, hipMemPoolAttr Which) {
  uint64_t Value = 1;
  HIP_OK(hipMemPoolGetAttribute(Pool, Which, &Value));
  return Value;
}

static void holdUntilSet(void *Flag) {
  while (!*static_cast<std::atomic<bool> *>(Flag))
    ;
}

static void reuseInStreamOrder(hipStream_t Stream, hipStream_t Other) {
  int *First, *Second, *Third;
  std::atomic<bool> Go{false};
  HIP_OK(hipMallocAsync(&Third, 1024, Other));
  HIP_OK(hipMallocAsync(&First, 1024, Stream));
  HIP_OK(hipLaunchHostFunc(Stream, holdUntilSet, &Go));
  HIP_OK(hipFreeAsync(First, Stream));
  EXPECT_ERROR(hipErrorInvalidValue, hipFreeAsync(First, Stream));
  // The block may still be in use there, so only its own stream gets it.
  int *Elsewhere;
  HIP_OK(hipMallocAsync(&Elsewhere, 1024, Other));
  HIP_OK(hipMallocAsync(&Second, 1000, Stream));
  EXPECT(Elsewhere != First && Second == First);
  Go = true;
  store<<<1, 1, 0, Stream>>>(Second, 8);
  EXPECT(load(Second, Stream) == 8);
  HIP_OK(hipFreeAsync(Second, Stream));
  HIP_OK(hipFreeAsync(Elsewhere, Other));
  HIP_OK(hipFree(Third));
}

static void reuseAfterEvent(hipStream_t Stream, hipStream_t Other) {
  hipDeviceProp_t Properties;
  HIP_OK(hipGetDeviceProperties(&Properties, 0));
  // Other libraries can record AMD's events, so those prove nothing.
  const bool Follows = !std::strstr(Properties.gcnArchName, "gfx");
  constexpr size_t Size = 3072;
  int *Early, *Late, *First, *Second;
  hipEvent_t Between;
  std::atomic<bool> Go{false};
  HIP_OK(hipEventCreate(&Between));
  HIP_OK(hipMallocAsync(&Early, Size, Stream));
  HIP_OK(hipMallocAsync(&Late, Size, Stream));
  store<<<1, 1, 0, Stream>>>(Early, 1);
  HIP_OK(hipLaunchHostFunc(Stream, holdUntilSet, &Go));
  store<<<1, 1, 0, Stream>>>(Early, 2);
  HIP_OK(hipFreeAsync(Early, Stream));
  HIP_OK(hipEventRecord(Between, Stream));
  HIP_OK(hipFreeAsync(Late, Stream));
  HIP_OK(hipStreamWaitEvent(Other, Between, 0));
  HIP_OK(hipMallocAsync(&First, Size, Other));
  HIP_OK(hipMallocAsync(&Second, Size, Other));
  EXPECT((First == Early) == Follows && First != Late && Second != Late);
  store<<<1, 1, 0, Other>>>(First, 3);
  Go = true;
  HIP_OK(hipStreamSynchronize(Stream));
  EXPECT(load(First, Other) == 3);
  HIP_OK(hipFreeAsync(First, Other));
  HIP_OK(hipFreeAsync(Second, Other));
  HIP_OK(hipEventDestroy(Between));
}

static void pools() {
  hipStream_t Stream, Other;
  hipMemPool_t Default, Own, Current;
  HIP_OK(hipStreamCreate(&Stream));
  HIP_OK(hipStreamCreate(&Other));
  HIP_OK(hipDeviceGetDefaultMemPool(&Default, 0));
  uint64_t Threshold = 1024;
  HIP_OK(hipMemPoolSetAttribute(Default, hipMemPoolAttrReleaseThreshold,
                                &Threshold));
  reuseInStreamOrder(Stream, Other);
  HIP_OK(hipDeviceSynchronize());
  EXPECT(poolFigure(Default, hipMemPoolAttrUsedMemCurrent) == 0);
  EXPECT(poolFigure(Default, hipMemPoolAttrUsedMemHigh) == 3072);
  EXPECT(poolFigure(Default, hipMemPoolAttrReservedMemCurrent) == 1024);
  HIP_OK(hipMemPoolTrimTo(Default, 0));
  EXPECT(poolFigure(Default, hipMemPoolAttrReservedMemCurrent) == 0);
  EXPECT_ERROR(hipErrorInvalidValue, hipMemPoolDestroy(Default));
  reuseAfterEvent(Stream, Other);
  EXPECT_ERROR(
      hipErrorInvalidValue,
      hipMemPoolSetAttribute(Default, hipMemPoolAttrUsedMemHigh, &Threshold));

  hipMemPoolProps Wanted{};
  Wanted.allocType = hipMemAllocationTypePinned;
  Wanted.location = {hipMemLocationTypeDevice, 0};
  Wanted.maxSize = 4096;
  HIP_OK(hipMemPoolCreate(&Own, &Wanted));
  HIP_OK(hipDeviceSetMemPool(0, Own));
  int *Kept, *Extra;
  HIP_OK(hipMallocAsync(&Kept, 4096, Stream));
  EXPECT_ERROR(hipErrorOutOfMemory,
               hipMallocFromPoolAsync(&Extra, 1, Own, Stream));
  // A block outlives its pool.
  HIP_OK(hipMemPoolDestroy(Own));
  EXPECT_ERROR(hipErrorInvalidValue, hipMemPoolTrimTo(Own, 0));
  HIP_OK(hipDeviceGetMemPool(&Current, 0));
  EXPECT(Current == Default);
  store<<<1, 1>>>(Kept, 9);
  EXPECT(load(Kept) == 9);
  HIP_OK(hipFreeAsync(Kept, Stream));

  // A reset empties the pools.
  HIP_OK(hipMallocAsync(&Extra, 64, nullptr));
  HIP_OK(hipFreeAsync(Extra, nullptr));
  HIP_OK(hipDeviceReset());
  HIP_OK(hipMallocAsync(&Extra, 64, nullptr));
  store<<<1, 1>>>(Extra, 10);
  EXPECT(load(Extra) == 10);
}

int main() {
  deviceMemory();
  hostMemory();
  managedMemory();
  pools();
  return finish();
}
