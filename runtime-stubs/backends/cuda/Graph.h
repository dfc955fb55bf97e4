#pragma once

#include "backends/cuda/Driver.h"
#include "contract/Backend.h"

namespace hipshot::cuda {

class Graph final : public BackendGraph {
public:
  explicit Graph(Context &Owner) : Owner(Owner) {}
  ~Graph() override;

  Status build(std::span<const GraphStep> Steps);
  ExecutableHandle executable() const { return Executable; }

  Status update(uint32_t Step, const Command &Work) override;

private:
  Result addNode(const Command &Work, std::span<const NodeHandle> After);

  Context &Owner;
  /// Kept because updates name its nodes.
  GraphHandle Source = nullptr;
  std::vector<NodeHandle> Nodes;
  ExecutableHandle Executable = nullptr;
};

} // namespace hipshot::cuda
