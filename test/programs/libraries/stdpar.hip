// With --hipstdpar, parallel algorithms run on the device, and call functions
// that are not marked for it.
// REQUIRES: thrust
// FLAGS: --hipstdpar
// Slow to compile, so built only for the device that runs it, as -O2 is.
// LEVELS: 2
#include "../cases/check.h"

#include <algorithm>
#include <execution>
#include <numeric>

static unsigned scrambled(unsigned Value) {
#ifdef __HIP_DEVICE_COMPILE__
  return Value * 7 + 1;
#else
  return 0;
#endif
}

int main() {
  Values Expected = sampleValues(5000, 1);
  const DeviceArray<unsigned> Data(Expected);
  unsigned *First = Data.get(), *Last = First + Expected.size();
  std::transform(std::execution::par_unseq, First, Last, First,
                 [](unsigned Value) { return scrambled(Value); });
  for (unsigned &Value : Expected)
    Value = Value * 7 + 1;
  expectEqual("transform", Data.read(), Expected);
  EXPECT(std::reduce(std::execution::par_unseq, First, Last) ==
         std::reduce(Expected.begin(), Expected.end()));
  return finish();
}
