// Where the host may not share memory with a running kernel, the printf buffer,
// the heap and the variables are the device's, and the host only copies them.
// RUN: %compile -O3 %s -o %t
// RUN: %on_arc %t 2>&1 | FileCheck %s --implicit-check-not=fake: --implicit-check-not=line
// RUN: %on_arc %asan %t 2>&1 | FileCheck %s --implicit-check-not=fake: --implicit-check-not=line
#include "check.h"

#include <cassert>
#include <chrono>
#include <thread>

__global__ void say(int Number, int Count) {
  int *Copy = new int(Number);
  for (int Index = 0; Index < Count; ++Index)
    printf("line %d\n", *Copy);
  delete Copy;
  assert(Number >= 0);
}

static std::atomic<bool> IsOpen{false};

static void waitUntilOpen(void *) {
  while (!IsOpen)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

static void mark(const char *Text) {
  std::puts(Text);
  std::fflush(stdout);
}

int main() {
  HIP_OK(hipDeviceSetLimit(hipLimitPrintfFifoSize, 4096));
  // More than the buffer holds, in pieces that each fit.
  // CHECK-COUNT-200: line 1
  // CHECK: emptied
  for (int Round = 0; Round < 10; ++Round) {
    say<<<1, 1>>>(1, 20);
    HIP_OK(hipDeviceSynchronize());
  }
  mark("emptied");

  // The buffer is left alone while another kernel could write it.
  // CHECK-NEXT: one is queued
  // CHECK-NEXT: line 2
  // CHECK-NEXT: line 3
  hipStream_t Held, Free;
  HIP_OK(hipStreamCreateWithFlags(&Held, hipStreamNonBlocking));
  HIP_OK(hipStreamCreateWithFlags(&Free, hipStreamNonBlocking));
  HIP_OK(hipLaunchHostFunc(Held, waitUntilOpen, nullptr));
  say<<<1, 1, 0, Held>>>(3, 1);
  say<<<1, 1, 0, Free>>>(2, 1);
  HIP_OK(hipStreamSynchronize(Free));
  mark("one is queued");
  IsOpen = true;
  HIP_OK(hipStreamSynchronize(Held));

  // CHECK: assertion `Number >= 0' failed
  // CHECK: PASS
  say<<<1, 1>>>(-1, 0);
  EXPECT(hipDeviceSynchronize() == hipErrorAssert);
  return finish();
}
