// A variant gets the scalar loads that a hand-written __restrict__ gives.
// DEFINE: %{compile} = hipshot --offload-arch=gfx950 --offload-device-only -O3 -S %s -o -
// RUN: %{compile} | FileCheck %s --check-prefixes=GENERAL,TABLES
// RUN: %{compile} -DRESTRICT=__restrict__ -fno-hipshot-tables | FileCheck %s --check-prefix=BY-HAND
#include <hip/hip_runtime.h>

#ifndef RESTRICT
#define RESTRICT
#endif

struct Filter {
  const float *Taps;
  int Count;
};

__device__ inline void accumulate(const float *Taps, int Count, float *Out) {
#pragma nounroll
  for (int I = 0; I < Count; ++I)
    Out[I * 64 + threadIdx.x] = Taps[I];
}

extern "C" {

// GENERAL:      {{^}}bare:
// GENERAL:        Inner Loop Header
// GENERAL-NEXT:   global_load_dword
// BY-HAND:      {{^}}bare:
// BY-HAND:        Inner Loop Header
// BY-HAND-NOT:    global_load
// BY-HAND:        s_load_dword s
__global__ void bare(const float *RESTRICT Taps, int Count, float *Out) {
  accumulate(Taps, Count, Out);
}

__global__ void member(Filter F, float *Out) {
  accumulate(F.Taps, F.Count, Out);
}

// No load follows a write, so a variant would be the same code.
__global__ void copy(const float *In, float *Out) {
  Out[threadIdx.x] = In[threadIdx.x];
}
}

// TABLES:     {{^}}bare__tables:
// TABLES:       Inner Loop Header
// TABLES-NOT:   global_load
// TABLES:       s_load_dword s
// TABLES:     {{^}}member__tables:
// TABLES:       Inner Loop Header
// TABLES-NOT:   global_load
// TABLES:       s_load_dword s
// TABLES-NOT: copy__tables
