// A pointer argument is only a value: null, a host address and a small integer
// all arrive unchanged, bare or in a struct, when the kernel does not follow
// them.
#include "check.h"

struct Optional {
  const unsigned *table;
  unsigned fallback;
};

__global__ void addresses(Word *out, const unsigned *bare, Optional optional) {
  echo(out, reinterpret_cast<Word>(bare),
       reinterpret_cast<Word>(optional.table));
}

__global__ void addIfPresent(unsigned *out, const unsigned *bare,
                             Optional optional) {
  unsigned i = threadIdx.x;
  out[i] = (bare ? bare[i] : 1) +
           (optional.table ? optional.table[i] : optional.fallback);
}

int main() {
  unsigned onHost = 0;
  for (const unsigned *pointer : {static_cast<const unsigned *>(nullptr),
                                  static_cast<const unsigned *>(&onHost),
                                  reinterpret_cast<const unsigned *>(64)})
    expectEcho(
        "unused pointer",
        [&](Word *out) {
          addresses<<<1, 1>>>(out, pointer, Optional{pointer, 0});
        },
        reinterpret_cast<Word>(pointer), reinterpret_cast<Word>(pointer));

  DeviceArray<unsigned> table(Values{10, 20}), out(2);
  addIfPresent<<<1, 2>>>(out.get(), nullptr, Optional{table.get(), 5});
  expectEqual("null bare", out.read(), Values{11, 21});
  addIfPresent<<<1, 2>>>(out.get(), table.get(), Optional{nullptr, 5});
  expectEqual("null member", out.read(), Values{15, 25});
  return finish();
}
