// Runs a generated kernel on one block, and compares all memory with what the
// host gets by running each of its phases for every thread in turn.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstring>

using Word = unsigned long long;
constexpr unsigned Threads = 64, MostBytesPerThread = 32;

template <class Type> struct [[gnu::may_alias]] Aliasing {
  Type Value;
};

struct Memory {
  Word Results[Threads];
  unsigned char Slots[2][Threads * MostBytesPerThread];
  Word Total;
};

/// A and B may be one array. Count is the same in every thread.
using Function = void(unsigned char *A, unsigned char *B, Word *Results,
                      Word *Total, unsigned Count);

inline __host__ void add(Word *Total, Word Value) { *Total += Value; }
inline __device__ void add(Word *Total, Word Value) { atomicAdd(Total, Value); }

template <Function &Kernel, Function &OnHost> bool agrees(unsigned Seed) {
  for (unsigned Second : {0, 1}) {
    Memory Want{}, Got{}, *Device = nullptr;
    unsigned Next = Seed, Count = 3 + 2 * Second;
    for (auto &Slots : Want.Slots)
      for (unsigned char &Byte : Slots)
        Byte = (Next = Next * 1664525 + 1013904223) >> 24;

    bool Ran = hipMalloc(&Device, sizeof Want) == hipSuccess &&
               hipMemcpy(Device, &Want, sizeof Want, hipMemcpyHostToDevice) ==
                   hipSuccess;
    Kernel<<<1, Threads>>>(Device->Slots[0], Device->Slots[Second],
                           Device->Results, &Device->Total, Count);
    Ran = Ran && hipGetLastError() == hipSuccess &&
          hipMemcpy(&Got, Device, sizeof Got, hipMemcpyDeviceToHost) ==
              hipSuccess &&
          hipFree(Device) == hipSuccess;

    OnHost(Want.Slots[0], Want.Slots[Second], Want.Results, &Want.Total, Count);
    if (!Ran || std::memcmp(&Want, &Got, sizeof Want) != 0) {
      std::printf("case %u %s\n", Seed, Ran ? "differs" : "did not run");
      return false;
    }
  }
  return true;
}
