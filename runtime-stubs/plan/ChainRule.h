// Decides which kernels may start while the one before them still runs.
//
// A kernel waits for its predecessor before it lets its successor start, so at
// most two are in flight. But a non-coherent load may move above that wait, so
// a kernel with such loads is chained only if its predecessor writes nothing
// that they read. And the wait shows the predecessor's writes only to the
// kernel, so nothing is chained after writes that anyone else may look for.
#pragma once

#include "code/LoadedKernel.h"

namespace hipshot {

class ChainRule {
public:
  /// What a launch touches, and what follows from that.
  struct Reach {
    std::optional<Footprint> Touched;
    bool WritesOnlyHere = false, MaySignal = false;
    uint64_t Epoch = 0;
    std::vector<Touch> Storage;
  };

  explicit ChainRule(const Device &On);

  /// Next follows the kernel last given. Sets Chained, and may give up a
  /// variant that gains less than chaining does. The result lasts until the
  /// next call.
  const Reach &follow(Dispatch &Next);
  /// The next kernel follows something other than a kernel, or nothing.
  void restart(bool StreamIsIdle);

private:
  void study(const Dispatch &Next, Reach &Result) const;
  bool mayChain(Dispatch &Next, const Footprint &Touched);
  bool mayHaveWritten(const Touch &Use) const;

  const Device &On;
  /// Whether the previous kernel lets another be chained to it.
  bool IsOpen = false;
  /// What that kernel touched. If there is none, it may have written anything.
  const Footprint *Previous = nullptr;
  /// Launches take turns. A loop of one or two kernels finds its own again.
  Reach Recent[2];
  bool Turn = false;
};

/// Chains what may safely be chained in a graph whose dispatches are unchained,
/// where the device can. Holds while allocationEpoch() stays the same.
void chainDispatches(Device &On, std::span<GraphStep> Steps);

} // namespace hipshot
