// The memory behind a graph's allocation node. It is a real allocation from
// when the node is made, so that running such a node takes no work on the
// device. It lasts while a node refers to it or the program holds it.
// Thread-safe.
#pragma once

#include "memory/Memory.h"

#include <mutex>

namespace hipshot {

/// How much of a device's memory graphs have, and how much the program holds.
struct GraphMemoryUse final : DeviceResource {
  struct Level {
    std::atomic<uint64_t> Current = 0, High = 0;

    void add(uint64_t Bytes);
  };

  explicit GraphMemoryUse(Device &) {}
  void release(Device &) override;

  Level Reserved, Used;
};

class GraphMemory : public std::enable_shared_from_this<GraphMemory> {
public:
  static Status create(Device &On, size_t Size,
                       std::shared_ptr<GraphMemory> &Result);
  /// Null unless Base is where a graph's allocation begins.
  static std::shared_ptr<GraphMemory> find(const void *Base);

  explicit GraphMemory(const Allocation &Block);
  /// Does not wait for the device.
  ~GraphMemory();

  const Allocation &block() const { return Block; }

  /// The program holds it from a launch of its allocation node until it frees
  /// it, in a graph or outside. Returns whether it held it before.
  bool setHeld(bool Held);

private:
  bool wasReset() const;

  const Allocation Block;
  const uint64_t Generation;
  std::mutex Mutex;
  /// Keeps it alive while the program holds it.
  std::shared_ptr<GraphMemory> Hold;
};

} // namespace hipshot
