// Streams, events and callbacks, with the per-thread default stream.
// LEVELS: 0
// FLAGS: -fgpu-default-stream=per-thread
#include "expect-error.h"

#include <hip/hip_ext.h>

#include <thread>

template <class T> __global__ void assign(T *Out, T Value) { *Out = Value; }

__global__ void append(unsigned *Digits, unsigned Digit) {
  *Digits = *Digits * 10 + Digit;
}

/// Holds up a stream for as long as it lives.
class Gate {
public:
  explicit Gate(hipStream_t Stream) : Stream(Stream) {
    HIP_OK(hipLaunchHostFunc(
        Stream,
        [](void *Self) {
          while (!static_cast<Gate *>(Self)->Open)
            std::this_thread::yield();
        },
        this));
  }
  ~Gate() {
    Open = true;
    HIP_OK(hipStreamSynchronize(Stream));
  }

private:
  hipStream_t Stream;
  std::atomic<bool> Open{false};
};

static void attributes() {
  int Least = 1, Greatest = 1, Priority = 1, Device = 1;
  unsigned Flags = 0;
  hipStream_t Stream;
  HIP_OK(hipDeviceGetStreamPriorityRange(&Least, &Greatest));
  HIP_OK(
      hipStreamCreateWithPriority(&Stream, hipStreamNonBlocking, Greatest - 5));
  HIP_OK(hipStreamGetPriority(Stream, &Priority));
  HIP_OK(hipStreamGetFlags(Stream, &Flags));
  HIP_OK(hipStreamGetDevice(Stream, &Device));
  EXPECT(Greatest <= Least && Priority == Greatest);
  EXPECT(Flags == hipStreamNonBlocking && Device == 0);
  EXPECT(hipGetStreamDeviceId(Stream) == 0 && hipGetStreamDeviceId({}) == 0);
  HIP_OK(hipStreamDestroy(Stream));
  EXPECT(hipGetStreamDeviceId(Stream) == -1);

  EXPECT_ERROR(hipErrorContextIsDestroyed, hipStreamSynchronize(Stream));
  EXPECT_ERROR(hipErrorInvalidHandle, hipStreamDestroy(Stream));
  EXPECT_ERROR(hipErrorInvalidHandle, hipStreamDestroy(nullptr));
  EXPECT_ERROR(hipErrorInvalidHandle, hipStreamDestroy(hipStreamPerThread));
  EXPECT_ERROR(hipErrorInvalidHandle,
               hipStreamQuery(strayHandle<hipStream_t>()));
  EXPECT_ERROR(hipErrorInvalidValue, hipStreamCreate(nullptr));
  EXPECT_ERROR(hipErrorInvalidValue, hipStreamCreateWithFlags(&Stream, 2));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipLaunchHostFunc(nullptr, nullptr, nullptr));
}

static void events() {
  hipEvent_t Start, Stop, Untimed;
  float Milliseconds = -1;
  HIP_OK(hipEventCreate(&Start));
  HIP_OK(hipEventCreateWithFlags(&Stop, hipEventBlockingSync));
  HIP_OK(hipEventCreateWithFlags(&Untimed, hipEventDisableTiming));
  HIP_OK(hipEventQuery(Start));
  EXPECT_ERROR(hipErrorInvalidHandle,
               hipEventElapsedTime(&Milliseconds, Start, Stop));

  DeviceArray<unsigned> Digits(1);
  {
    Gate Closed(nullptr);
    hipExtLaunchKernelGGL(append, 1, 1, 0, nullptr, Start, Stop, 0,
                          Digits.get(), 4);
    HIP_OK(hipEventRecord(Untimed));
    EXPECT(hipEventQuery(Stop) == hipErrorNotReady);
    EXPECT(hipEventElapsedTime(&Milliseconds, Start, Stop) == hipErrorNotReady);
    EXPECT(hipGetLastError() == hipSuccess);
    EXPECT_ERROR(hipErrorInvalidHandle,
                 hipEventElapsedTime(&Milliseconds, Stop, Untimed));
  }
  HIP_OK(hipEventElapsedTime(&Milliseconds, Start, Stop));
  EXPECT(Milliseconds >= 0 && Digits.read()[0] == 4);
  hipExtLaunchKernelGGL(assign, 1, 1, 0, nullptr, nullptr, nullptr, 0,
                        Digits.get(), 7U);
  EXPECT(Digits.read()[0] == 7);
  EXPECT_ERROR(hipErrorInvalidHandle,
               hipEventElapsedTime(&Milliseconds, Start, Untimed));
  EXPECT_ERROR(hipErrorInvalidValue, hipEventElapsedTime(nullptr, Start, Stop));
  EXPECT_ERROR(hipErrorInvalidValue, hipStreamWaitEvent(nullptr, Start, 7));
  for (hipEvent_t Event : {Start, Stop, Untimed})
    HIP_OK(hipEventDestroy(Event));
  EXPECT_ERROR(hipErrorInvalidHandle, hipEventRecord(Start));
  EXPECT_ERROR(hipErrorInvalidHandle, hipEventSynchronize(nullptr));
  EXPECT_ERROR(hipErrorInvalidValue, hipEventCreateWithFlags(&Start, 0x100));
  EXPECT_ERROR(hipErrorInvalidValue,
               hipEventCreateWithFlags(&Start, hipEventInterprocess));
}

static void callbacks() {
  static hipStream_t Stream;
  unsigned *Digits;
  HIP_OK(hipStreamCreate(&Stream));
  HIP_OK(hipHostMalloc(&Digits, sizeof *Digits));
  *Digits = 0;
  auto AppendTwo = [](hipStream_t Given, hipError_t Status, void *Data) {
    EXPECT(Given == Stream && Status == hipSuccess);
    unsigned &Value = *static_cast<unsigned *>(Data);
    Value = Value * 10 + 2;
  };
  append<<<1, 1, 0, Stream>>>(Digits, 1);
  HIP_OK(hipStreamAddCallback(Stream, AppendTwo, Digits, 0));
  append<<<1, 1, 0, Stream>>>(Digits, 3);
  HIP_OK(hipStreamSynchronize(Stream));
  EXPECT(*Digits == 123);
  EXPECT_ERROR(hipErrorInvalidValue,
               hipStreamAddCallback(Stream, AppendTwo, Digits, 1));
  HIP_OK(hipHostFree(Digits));
  HIP_OK(hipStreamDestroy(Stream));
}

static void perThreadStream() {
  DeviceArray<unsigned> Digits(1);
  {
    Gate Closed(hipStreamPerThread);
    append<<<1, 1>>>(Digits.get(), 6);
    EXPECT(hipStreamQuery(nullptr) == hipErrorNotReady);
    // On the legacy stream, this would find the gate.
    std::thread([] { HIP_OK(hipStreamQuery(nullptr)); }).join();
  }
  EXPECT(Digits.read()[0] == 6);
}

int main() {
  attributes();
  events();
  callbacks();
  perThreadStream();
  return finish();
}
