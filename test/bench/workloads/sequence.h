// Bursts of tiny dependent kernels, whose result shows a lost or swapped
// launch.
#pragma once

#include "measure.h"

static __global__ void advance(const unsigned *Table, unsigned *State,
                               unsigned Key) {
  for (unsigned I = 0; I <= Key % 2; ++I)
    *State = *State * 3 + Table[I] + Key;
}

class Sequence {
public:
  void burst(hipStream_t Stream, int Length) {
    for (int Position = 0; Position < Length; ++Position) {
      advance<<<1, 1, 0, Stream>>>(Table.get(), State.get(), ++Key);
      for (unsigned I = 0; I <= Key % 2; ++I)
        Want = Want * 3 + I + Key;
    }
    HIP_OK(hipDeviceSynchronize());
  }
  ~Sequence() { expectEqual("state", State.read(), {Want}); }

private:
  DeviceArray<unsigned> Table{Values{0, 1}}, State{1};
  unsigned Key = 0, Want = 0;
};
