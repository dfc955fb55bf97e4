// A planted fault. Linked ahead of the static runtime, it lets every variant
// run.
#include "abi/LaunchPattern.h"
#include "code/LaunchGuard.h"
#include "code/TableGuard.h"

#include <algorithm>

bool hipshot::TableGuard::admits(const void *) { return true; }

// A misaligned pointer would crash the program before it could report.
bool hipshot::meets(const LaunchFacts &Assumed, const LaunchShape &,
                    const void *Arguments) {
  return std::ranges::all_of(Assumed.Arguments, [&](const ArgumentBits &Bits) {
    return Bits != alignedPointerBits(Bits.Offset) ||
           readPointer(Arguments, Bits.Offset) % VectorAlignment == 0;
  });
}
