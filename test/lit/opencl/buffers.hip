// A GPU under Mesa's rusticl has buffers with addresses, and neither generic
// pointers nor atomics of the whole system.
// RUN: %compile -O3 %s -o %t
// RUN: %on_mesa %t 2>&1 | FileCheck %s --implicit-check-not=refused
// RUN: %on_mesa %asan %t 2>&1 | FileCheck %s --implicit-check-not=refused
#include "check.h"

/// Each pointer goes through memory, so only its value tells where it points.
__global__ void anywhere(int *Global, int *volatile *Slot, int *Out) {
  __shared__ int Shared[2];
  int Private[2];
  int *const Each[] = {Global, Shared, Private};
  for (int *Given : Each) {
    *Slot = Given;
    int *Cell = *Slot + 1;
    *Cell = 5;
    *Out++ = atomicAdd_system(Cell, 7);
    *Out++ = atomicMin(Cell, -2);
    *Out++ = atomicMax(reinterpret_cast<unsigned *>(Cell), 3u);
    *Out++ = atomicCAS(Cell, 0, 1);
    *Out++ = atomicCAS(Cell, -2, 6);
    *Out++ = atomicXor(Cell, 3);
    *Out++ = atomicExch(Cell, 9);
    __threadfence_system();
    *Out++ = Given[1] + (*Slot == Given) + (*Slot != nullptr);
  }
}

static void checkPointers() {
  DeviceArray<int> Global(2), Out(24);
  DeviceArray<int *> Slot(1);
  anywhere<<<1, 1>>>(Global.get(), Slot.get(), Out.get());
  std::vector<int> Want;
  for (int Space = 0; Space < 3; ++Space)
    Want.insert(Want.end(), {5, 12, -2, -2, -2, 6, 5, 11});
  expectEqual("three spaces", Out.read(), Want);
}

static void checkCopies() {
  DeviceArray<unsigned> From(Values{1, 2, 3, 4, 5, 6}), To(6);
  HIP_OK(hipMemcpy2D(To.get() + 1, 12, From.get(), 8, 8, 2, hipMemcpyDefault));
  HIP_OK(hipMemsetD32(To.get() + 3, 9, 1));
  expectEqual("within buffers", To.read(), Values{0, 1, 2, 9, 3, 4});

  int *Pinned = nullptr;
  HIP_OK(hipHostMalloc(&Pinned, 8));
  HIP_OK(hipMemsetD32Async(Pinned, 8, 1, nullptr));
  HIP_OK(hipMemcpyAsync(Pinned + 1, Pinned, 4, hipMemcpyDefault, nullptr));
  HIP_OK(hipDeviceSynchronize());
  EXPECT(Pinned[1] == 8);

  // CHECK: hipshot: a kernel was given pinned memory, which Stand-in can only copy
  anywhere<<<1, 1>>>(Pinned, nullptr, nullptr);
  EXPECT(hipGetLastError() == hipErrorNotSupported);
  HIP_OK(hipHostFree(Pinned));
}

int main() {
  checkPointers();
  checkCopies();
  // CHECK: hipshot: Stand-in has no managed memory
  int HasManaged = 1;
  HIP_OK(
      hipDeviceGetAttribute(&HasManaged, hipDeviceAttributeManagedMemory, 0));
  EXPECT(!HasManaged);
  void *Managed = nullptr;
  EXPECT(hipMallocManaged(&Managed, 4) == hipErrorNotSupported);
  // CHECK: PASS
  return finish();
}
