// Maps the handles that programs hold to objects, with one table for each
// class. A handle is any aligned address, a driver's included. Thread-safe and
// lock-free.
#pragma once

#include <atomic>
#include <cstdint>

namespace hipshot {

/// A page table over the handle's bits, so a look-up costs the same however
/// many handles exist, and a stale or wild one is never followed. Nodes are
/// kept for reuse: there is at most one leaf per page that held a handle.
template <class T> class HandleTable {
public:
  static T *find(const void *Handle) {
    auto Key = reinterpret_cast<uintptr_t>(Handle);
    if ((Key & ~KeyMask) != 0)
      return nullptr;
    const void *Entry = &Root;
    for (int Level = Levels - 1; Level >= 0 && Entry; --Level)
      Entry = static_cast<const Node *>(Entry)->Slots[index(Key, Level)].load(
          std::memory_order_acquire);
    return static_cast<T *>(const_cast<void *>(Entry));
  }

  /// A null Object removes the handle.
  static void set(const void *Handle, T *Object) {
    auto Key = reinterpret_cast<uintptr_t>(Handle);
    Node *Parent = &Root;
    for (int Level = Levels - 1; Level > 0; --Level)
      Parent = findOrAddChild(Parent->Slots[index(Key, Level)]);
    Parent->Slots[index(Key, 0)].store(Object, std::memory_order_release);
  }

private:
  static constexpr int AlignmentBits = 3, LevelBits = 9, Levels = 5;
  static constexpr uintptr_t KeyMask =
      ((uintptr_t{1} << LevelBits * Levels) - 1) << AlignmentBits;

  struct Node {
    std::atomic<void *> Slots[1 << LevelBits];
  };

  static unsigned index(uintptr_t Key, int Level) {
    return (Key >> (AlignmentBits + Level * LevelBits)) % (1 << LevelBits);
  }

  static Node *findOrAddChild(std::atomic<void *> &Slot) {
    void *Child = Slot.load();
    if (Child)
      return static_cast<Node *>(Child);
    auto *Added = new Node;
    if (Slot.compare_exchange_strong(Child, Added))
      return Added;
    delete Added;
    return static_cast<Node *>(Child);
  }

  static inline constinit Node Root{};
};

} // namespace hipshot
