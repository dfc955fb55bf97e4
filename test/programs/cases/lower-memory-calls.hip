// memcpy and memset work for any length, zero included, whether the user wrote
// them or the optimiser made them out of a loop.
#include "check.h"

constexpr unsigned Rows = 32, Pitch = 40;

__global__ void edit(const unsigned *source, unsigned *rows) {
  unsigned length = threadIdx.x;
  unsigned *row = rows + length * Pitch;
  for (unsigned i = 0; i < length; ++i)
    row[i] = 0;
  memcpy(row, source, 0);
  memcpy(row, source, length / 2 * sizeof *row);
  memset(row + Pitch - 4, 0xFF, length % 3 * sizeof *row);
}

int main() {
  Values source = sampleValues(Pitch, 42),
         want = sampleValues(Rows * Pitch, 43);
  DeviceArray<unsigned> deviceSource(source), rows(want);
  edit<<<1, Rows>>>(deviceSource.get(), rows.get());
  for (unsigned length = 0; length < Rows; ++length) {
    unsigned *row = &want[length * Pitch];
    for (unsigned i = 0; i < length; ++i)
      row[i] = i < length / 2 ? source[i] : 0;
    for (unsigned i = 0; i < length % 3; ++i)
      row[Pitch - 4 + i] = ~0u;
  }
  expectEqual("rows", rows.read(), want);
  return finish();
}
