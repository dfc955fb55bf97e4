// Stream values, virtual memory and sharing, as each GPU driver's double sees them.
// RUN: hipshot -O1 --offload-arch=sm_90,gfx950 %s -o %t
// RUN: env HIPSHOT_BACKEND=cuda LD_LIBRARY_PATH=%build/test/cuda/fake-driver %t \
// RUN:   | FileCheck %s --check-prefixes=CHECK,CUDA --implicit-check-not=gives
// RUN: env HIPSHOT_BACKEND=hip ROCM_PATH=%build/test/amd/fake-rocm %t \
// RUN:   | FileCheck %s --check-prefixes=CHECK,AMD
#include <hip/hip_runtime.h>

extern "C" __global__ void bump(int *Out) { ++*Out; }

static void show(hipError_t Code) { puts(hipGetErrorName(Code)); }

static void values() {
  void *Word;
  hipStream_t Stream;
  hipStreamCreate(&Stream);
  hipExtMallocWithFlags(&Word, 8, hipDeviceMallocUncached);
  // AMD: with flags 3
  show(hipStreamWaitValue32(Stream, Word, 1, hipStreamWaitValueEq, 0xf));
  // CUDA: hipErrorNotSupported
  // AMD:  wait for 32 bits, test 1 of 1 under f, on stream 1

  // Held launches go first, and a graph with a value is replayed.
  hipGraph_t Graph;
  hipGraphExec_t Exec;
  for (bool Captures : {false, true}) {
    if (Captures)
      hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal);
    for (int Turn = 0; Turn != 3; ++Turn)
      bump<<<1, 1, 0, Stream>>>(static_cast<int *>(Word));
    hipStreamWriteValue64(Stream, Word, 1ull << 32, 0);
    hipStreamWaitValue32(Stream, Word, 1, hipStreamWaitValueNor, 0xff);
  }
  hipStreamEndCapture(Stream, &Graph);
  hipGraphInstantiateWithFlags(&Exec, Graph, 0);
  hipGraphLaunch(Exec, Stream);
  // CHECK-COUNT-3: launch bump
  // CHECK-NEXT:    write 64 bits, 100000000, on stream 1
  // CUDA-NEXT:     wait for 32 bits, test 3 of ffffff01, on stream 1
  // AMD-NEXT:      wait for 32 bits, test 3 of 1 under ff, on stream 1
  // CHECK-COUNT-3: launch bump
  // CHECK-NEXT:    write 64 bits
  // CHECK-NEXT:    wait for 32 bits

  const uint32_t Mask = 6;
  show(hipExtStreamCreateWithCUMask(&Stream, 1, &Mask));
  // CUDA: hipErrorNotSupported
  // AMD:  mask of 8 words from 6
}

static void mappings() {
  constexpr size_t Size = 2 << 20;
  constexpr auto AsFile = hipMemHandleTypePosixFileDescriptor;
  const hipMemAllocationProp Wanted{
      hipMemAllocationTypePinned, AsFile, {hipMemLocationTypeDevice, 1}};
  const hipMemAccessDesc Access{{hipMemLocationTypeDevice, 0},
                                hipMemAccessFlagsProtRead};
  hipMemGenericAllocationHandle_t Own, Imported;
  void *Base;
  int File;
  hipMemCreate(&Own, Size, &Wanted, 0);
  hipMemExportToShareableHandle(&File, Own, AsFile, 0);
  hipMemImportFromShareableHandle(&Imported, (void *)intptr_t(File), AsFile);
  hipMemAddressReserve(&Base, Size, 0, nullptr, 0);
  hipMemMap(Base, Size, 0, Imported, 0);
  hipMemRelease(Imported);
  hipMemSetAccess(Base, Size, &Access, 1);
  hipMemUnmap(Base, Size);
  hipMemAddressFree(Base, Size);
  // CHECK:      create memory 1 of 2097152 on 1, handle types 1
  // CHECK:      map 2097152 of memory 101
  // CHECK:      give device 0 access 1
  // CHECK:      unmap 2097152
  // CHECK-NEXT: release memory 101
  // CHECK-NEXT: unreserve 2097152
}

static void sharing() {
  void *Own, *Opened;
  size_t Size;
  hipIpcMemHandle_t Memory;
  hipMalloc(&Own, 64);
  hipIpcGetMemHandle(&Memory, Own);
  for (int Turn = 0; Turn != 2; ++Turn)
    hipIpcOpenMemHandle(&Opened, Memory, hipIpcMemLazyEnablePeerAccess);
  hipMemPtrGetInfo(Opened, &Size);
  printf("size %zu\n", Size);
  for (int Turn = 0; Turn != 3; ++Turn)
    show(hipIpcCloseMemHandle(Opened));
  // CHECK-COUNT-2: open shared memory 7
  // CHECK:         size 64
  // CHECK-COUNT-2: close shared memory
  // CHECK:         hipErrorInvalidValue

  hipEvent_t Event;
  hipIpcEventHandle_t Shared;
  hipEventCreateWithFlags(&Event, hipEventInterprocess | hipEventDisableTiming);
  hipIpcGetEventHandle(&Shared, Event);
  hipIpcOpenEventHandle(&Event, Shared);
  hipStreamWaitEvent(nullptr, Event);
  // CHECK: create event [[#EVENT:]] flags 6
  // CHECK: wait for event [[#EVENT+100]]
}

static void peers() {
  int Second = 1, Value = 0;
  uint32_t Type = 0, Hops = 0;
  hipDeviceGetP2PAttribute(&Value, hipDevP2PAttrAccessSupported, 0, 1);
  hipExtGetLinkTypeAndHopCount(0, 1, &Type, &Hops);
  printf("access %d, %u hops\n", Value, Hops);
  // CUDA: access 1, 0 hops
  // AMD:  access 1, 1 hops

  hipMemPool_t Pool;
  const hipMemAccessDesc Access{{hipMemLocationTypeDevice, 1},
                                hipMemAccessFlagsProtReadWrite};
  hipDeviceGetMemPool(&Pool, 0);
  hipMemPoolSetAccess(Pool, &Access, 1);
  // CHECK: fake[1]: enable peer 0

  hipSetValidDevices(&Second, 1);
  hipGetDevice(&Value);
  printf("device %d\n", Value);
  // CHECK: device 1
}

int main() {
  values();
  mappings();
  sharing();
  peers();
}
