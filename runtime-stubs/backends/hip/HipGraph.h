// An executable graph in libamdhip64, which copies each node's arguments and
// keeps the graph alive while a launch of it runs.
#pragma once

#include "backends/hip/Library.h"
#include "contract/Backend.h"

namespace hipshot::amd {

class HipGraph final : public BackendGraph {
public:
  explicit HipGraph(int Ordinal) : Ordinal(Ordinal) {}
  ~HipGraph() override;

  /// Call once.
  Status build(std::span<const GraphStep> Steps);
  Status update(uint32_t Step, const Command &Work) override;

  static hipGraphExec_t of(BackendGraph &Graph) {
    return static_cast<HipGraph &>(Graph).Executable;
  }

private:
  int Ordinal;
  /// Updates name a node of the source graph, so that is kept too.
  hipGraph_t Source = nullptr;
  std::vector<hipGraphNode_t> Nodes;
  hipGraphExec_t Executable = nullptr;
};

} // namespace hipshot::amd
