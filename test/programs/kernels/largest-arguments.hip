// A kernel may take 32,764 bytes of arguments, however it is launched, and the
// pointers at their far end are still compared.
// LEVELS: 3
#include "../cases/check.h"

#include <algorithm>

constexpr unsigned Count = 8186;

struct Payload {
  unsigned Values[Count];
};

struct __attribute__((packed)) Arguments {
  Payload Data;
  unsigned *Out;
  const unsigned *Table;
  unsigned Last;
};
static_assert(sizeof(Arguments) == 32764);

/// Reads Table again after each write, which may have changed it.
__global__ void unpack(Payload Data, unsigned *Out, const unsigned *Table,
                       unsigned Last) {
  for (unsigned Index = 0; Index < Count; ++Index)
    Out[Index] = Data.Values[Index] + *Table + Last;
}

__global__ void increment(unsigned *Out) { ++*Out; }

int main() {
  // Enough for launches to be gathered, with small ones between them.
  constexpr unsigned Launches = 200;
  Values Want = sampleValues(Launches * Count, 1);
  DeviceArray<unsigned> Out(Want.size()), Table(Values{5});
  hipStream_t Stream = nullptr;
  HIP_OK(hipStreamCreate(&Stream));

  Payload Data;
  for (unsigned Launch = 0; Launch < Launches; ++Launch) {
    unsigned *Part = &Want[Launch * Count], *To = Out.get() + Launch * Count;
    const unsigned *From = Launch % 7 == 0 ? To : Table.get();
    std::copy_n(Part, Count, Data.Values);
    for (unsigned Index = 0; Index < Count; ++Index)
      Part[Index] += Launch + (From != To ? 5 : Index == 0 ? 0 : Part[0]);

    void *Each[] = {&Data, &To, &From, &Launch};
    Arguments Block{Data, To, From, Launch};
    size_t Size = sizeof Block;
    void *Extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &Block,
                     HIP_LAUNCH_PARAM_BUFFER_SIZE, &Size, HIP_LAUNCH_PARAM_END};
    bool Captured = Launch >= Launches - 3;
    if (Launch == Launches - 3)
      HIP_OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
    if (Launch % 3 == 0) {
      unpack<<<1, 1, 0, Stream>>>(Data, To, From, Launch);
    } else if (Launch % 3 == 1) {
      HIP_OK(hipLaunchKernel(unpack, 1, 1, Each, 0, Stream));
    } else {
      hipFunction_t Function = nullptr;
      HIP_OK(hipGetFuncBySymbol(&Function, reinterpret_cast<void *>(unpack)));
      HIP_OK(hipModuleLaunchKernel(Function, 1, 1, 1, 1, 1, 1, 0, Stream,
                                   nullptr, Extra));
    }
    if (!Captured) {
      increment<<<1, 1, 0, Stream>>>(To);
      ++Part[0];
    }
  }

  hipGraph_t Graph = nullptr;
  hipGraphExec_t Executable = nullptr;
  HIP_OK(hipStreamEndCapture(Stream, &Graph));
  HIP_OK(hipGraphInstantiate(&Executable, Graph, nullptr, nullptr, 0));
  HIP_OK(hipGraphLaunch(Executable, Stream));
  expectEqual("the payloads", Out.read(), Want);
  HIP_OK(hipGraphExecDestroy(Executable));
  HIP_OK(hipGraphDestroy(Graph));
  HIP_OK(hipStreamDestroy(Stream));
  return finish();
}
