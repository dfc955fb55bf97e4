#pragma once

#include "support/HandleTable.h"
#include "support/Status.h"

namespace hipshot {

/// The base of a class whose addresses programs hold as handles. It keeps each
/// object in the class's HandleTable for as long as the object lives.
template <class Derived> class Tracked {
public:
  Tracked(const Tracked &) = delete;
  Tracked &operator=(const Tracked &) = delete;

  void *handle() const { return const_cast<Tracked *>(this); }

  static Status find(void *Handle, Derived *&Result) {
    Result = static_cast<Derived *>(HandleTable<Tracked>::find(Handle));
    return Result ? Error::None : Error::InvalidValue;
  }

private:
  friend Derived;

  Tracked() { HandleTable<Tracked>::set(this, this); }
  ~Tracked() { HandleTable<Tracked>::set(this, nullptr); }
};

} // namespace hipshot
