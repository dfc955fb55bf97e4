// The optimiser invents integer widths that SPIR-V lacks: a switch on a masked
// value, a closed-form sum, a 7-byte record. Results must match the host's.
#include "check.h"

struct __attribute__((packed)) Seven {
  Word low : 20, high : 36;
};

__host__ __device__ inline unsigned mix(unsigned x) {
  unsigned result = 0;
  switch (x & 15) {
  case 0:
    result = x * 3;
    break;
  case 3:
    result = x ^ 0x55;
    break;
  case 7:
    result = x >> 3;
    break;
  case 8:
    result = x + 91;
    break;
  case 13:
    result = ~x;
    break;
  default:
    result = x * x;
  }
  for (unsigned i = 0; i < (x >> 20); ++i)
    result += i * i;
  return result;
}

__global__ void apply(const unsigned *in, Seven *records, unsigned *out) {
  unsigned i = threadIdx.x;
  Seven record = records[i];
  record.high += in[i];
  records[i] = record;
  out[i] = mix(in[i]) + static_cast<unsigned>(record.low);
}

int main() {
  constexpr unsigned Count = 128;
  Values in = sampleValues(Count, 41), want;
  std::vector<Seven> records(Count);
  for (unsigned i = 0; i < Count; ++i) {
    records[i].low = i * 8000;
    records[i].high = Word{i} << 28;
    want.push_back(mix(in[i]) + i * 8000);
  }
  DeviceArray<unsigned> deviceIn(in), out(Count);
  DeviceArray<Seven> deviceRecords(records);
  apply<<<1, Count>>>(deviceIn.get(), deviceRecords.get(), out.get());
  expectEqual("mixed", out.read(), want);
  records = deviceRecords.read();
  for (unsigned i = 0; i < Count; ++i)
    EXPECT(records[i].high ==
           (((Word{i} << 28) + in[i]) & ((Word{1} << 36) - 1)));
  return finish();
}
