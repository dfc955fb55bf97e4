// The part of an executable graph between two event nodes: optimised, and held
// as a native graph where the device has them. One thread at a time.
#pragma once

#include "contract/Backend.h"
#include "plan/Plan.h"

namespace hipshot {

class Device;
class Stream;

class Segment {
public:
  /// Appends an empty command, and returns its index.
  uint32_t add(std::vector<uint32_t> Predecessors);

  /// Sets a command, whose arguments or recording must last until it is next
  /// set. Edited is false if the command was only guarded again.
  void set(uint32_t Index, const Command &Work, const Recording *Recorded,
           bool Edited);

  /// Makes the changes since the last call take effect.
  Status commit(Device &On);

  Status launch(Stream &On);

private:
  /// Returns whether the native graph still has the plan's shape.
  bool replan(Device &On);
  /// Returns whether the native graph took the new command.
  bool patch(uint32_t Index);

  std::vector<GraphStep> Written;
  std::vector<optimiser::Node> Effects;
  std::vector<uint32_t> Changed;
  bool NeedsPlan = true;
  unsigned Reshapes = 0;
  /// The backend cannot hold these commands in a graph.
  bool Refused = false;
  bool WantsNative = false;
  /// The steps that must not be submitted until the earlier ones have finished.
  std::vector<uint32_t> LateReads;

  Plan Current;
  std::unique_ptr<BackendGraph> Native;
  /// The device's settingsEpoch() for which it was built.
  uint64_t Settings = 0;
};

} // namespace hipshot
