#pragma once

#include "core/Status.h"

#include <mutex>
#include <unordered_set>

namespace hipshot {

/// The base of a class whose addresses programs hold as handles. It lets a
/// stale or stray handle be refused without reading through it. Thread-safe.
template <class Derived> class Tracked {
public:
  Tracked(const Tracked &) = delete;
  Tracked &operator=(const Tracked &) = delete;

  void *handle() const { return const_cast<Tracked *>(this); }

  static Status find(void *Address, Derived *&Result) {
    std::lock_guard Guard(live().Lock);
    if (!live().Objects.contains(static_cast<Tracked *>(Address)))
      return Error::InvalidValue;
    Result = static_cast<Derived *>(static_cast<Tracked *>(Address));
    return {};
  }

  /// Visit must not create, find or destroy an object of this class.
  template <class Visitor> static void forEach(Visitor Visit) {
    std::lock_guard Guard(live().Lock);
    for (Tracked *Object : live().Objects)
      Visit(static_cast<Derived &>(*Object));
  }

private:
  friend Derived;

  Tracked() = default;
  ~Tracked() = default;

  // Derived calls these last in its constructor and first in its destructor, so
  // that forEach only meets whole objects.
  void track() {
    std::lock_guard Guard(live().Lock);
    live().Objects.insert(this);
  }
  void untrack() {
    std::lock_guard Guard(live().Lock);
    live().Objects.erase(this);
  }

  struct Registry {
    std::mutex Lock;
    std::unordered_set<Tracked *> Objects;
  };

  /// Never destroyed, since global destructors may use handles.
  static Registry &live() {
    static auto *Instance = new Registry;
    return *Instance;
  }
};

} // namespace hipshot
