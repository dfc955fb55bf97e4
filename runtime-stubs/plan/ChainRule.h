// Decides which kernels may start while the one before them still runs.
//
// A kernel waits for its predecessor before it lets its successor start, so at
// most two are in flight. But a non-coherent load may move above that wait, so
// a kernel with such loads is chained only if its predecessor writes nothing
// that they read.
#pragma once

#include "code/LoadedKernel.h"
#include "memory/Allocations.h"

namespace hipshot {

class ChainRule {
public:
  explicit ChainRule(const Device &On);

  /// Next follows the kernel last given. Sets Chained, and may give up a
  /// variant that gains less than chaining does.
  void follow(Dispatch &Next);
  /// The next kernel follows something other than a kernel, or nothing.
  void restart(bool StreamIsIdle);

private:
  bool mayChain(Dispatch &Next);
  bool readsPreviousWrites(const Dispatch &Next, bool TablesOnly);
  bool wasWritten(const Placement &Read);

  const Device &On;
  enum { Barrier, UnknownWrites, KnownWrites } Previous = Barrier;
  /// The previous kernel's written pointers and variables.
  std::vector<uintptr_t> Written;
};

/// Chains what may safely be chained in a graph whose dispatches are unchained,
/// where the device can. Holds while allocationEpoch() stays the same.
void chainDispatches(Device &On, std::span<GraphStep> Steps);

} // namespace hipshot
