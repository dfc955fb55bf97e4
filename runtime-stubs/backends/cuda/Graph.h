#pragma once

#include "backends/cuda/Driver.h"
#include "contract/Backend.h"

namespace hipshot::cuda {

class Graph final : public BackendGraph {
public:
  explicit Graph(Context &Owner) : Owner(Owner) {}
  /// Takes a stream's recording, which is instantiated if it is ever launched.
  Graph(Context &Owner, GraphHandle Recorded)
      : Owner(Owner), Source(Recorded), IsRecorded(true) {}
  ~Graph() override;

  Status build(std::span<const GraphStep> Steps);
  Status launch(StreamHandle Stream);

  Status update(uint32_t Step, const Command &Work) override;
  Status replaceRecording(uint32_t Step, const Recording &Work) override;

private:
  /// Calls the driver with the recording's graph as the last argument.
  template <class Function, class... Values>
  Status callWith(const Recording &Work, Function Callee, Values... Arguments);
  Result addNode(const Command &Work, std::span<const NodeHandle> After);

  Context &Owner;
  /// Kept because updates name its nodes.
  GraphHandle Source = nullptr;
  std::vector<NodeHandle> Nodes;
  ExecutableHandle Executable = nullptr;
  const bool IsRecorded = false;
  /// Guards a recording, which executable graphs share.
  std::mutex Mutex;
};

} // namespace hipshot::cuda
