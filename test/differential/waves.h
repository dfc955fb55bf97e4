// Runs a generated kernel on one block, whose second wave is short, and
// compares each thread's result with that of the lockstep model in waves.py.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>

constexpr unsigned Threads = 52, Waves = 2, CellsPerWave = 128;

struct Memory {
  unsigned Results[Threads], Counters[Threads], Cells[Waves * CellsPerWave];
};

/// Copied as a whole, which Clang does with memcpy.
struct Pair {
  unsigned First, Second;
};

using Kernel = void(unsigned *Results, unsigned *Counters, unsigned *Cells,
                    unsigned Count);

/// The value of the lane Source, or 0 if that lane is not here.
__device__ inline unsigned fetch(unsigned Value, unsigned Source) {
  unsigned Fetched = __shfl(Value, Source % 32);
  return (__activemask() >> Source % 32 & 1) != 0 ? Fetched : 0;
}

inline bool agrees(unsigned Seed, Kernel *Run, dim3 Block, unsigned Want) {
  static Memory *Device = nullptr;
  Memory Got{};
  bool Ran = (Device || hipMalloc(&Device, sizeof Got) == hipSuccess) &&
             hipMemset(Device, 0, sizeof Got) == hipSuccess;
  Run<<<1, Block, sizeof Got.Cells>>>(Device->Results, Device->Counters,
                                      Device->Cells, 3);
  Ran =
      Ran && hipGetLastError() == hipSuccess &&
      hipMemcpy(&Got, Device, sizeof Got, hipMemcpyDeviceToHost) == hipSuccess;
  unsigned Hash = 0;
  for (unsigned Result : Got.Results)
    Hash = Hash * 1000003 + Result;
  if (!Ran || Hash != Want)
    std::printf("case %u %s\n", Seed, Ran ? "differs" : "did not run");
  return Ran && Hash == Want;
}
