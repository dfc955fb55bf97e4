// A graph of one sequence of kernels, which is patched to each use's arguments.
#pragma once

#include "gather/Channel.h"

namespace hipshot::gather {

using Launches = std::span<const Dispatch>;

class CachedGraph {
public:
  /// Null if the driver refuses.
  static std::unique_ptr<CachedGraph> build(Device &On, Launches Work);

  /// Whether Work has this graph's kernels, with the same attributes.
  bool fits(Launches Work) const;
  /// Work fits. Patched is how many nodes had to change.
  Status launch(Channel &To, Launches Work, size_t &Patched);

  /// Whether it has just become worth seeing if its kernels can overlap.
  bool isSettled() const { return Repeats == RepeatsToSettle; }
  /// Lets independent kernels overlap, until anything changes.
  void spread(Device &On);
  bool isSpread() const { return Spread != nullptr; }

private:
  static constexpr uint64_t RepeatsToSettle = 16;

  std::unique_ptr<BackendGraph> Graph;
  /// What the graph holds now.
  std::vector<GraphStep> Steps;
  std::string Arguments;

  /// Launches since the arguments or the allocations last changed.
  uint64_t Repeats = 0, Epoch = 0;
  std::unique_ptr<BackendGraph> Spread;
  std::vector<GraphStep> SpreadSteps;
};

} // namespace hipshot::gather
