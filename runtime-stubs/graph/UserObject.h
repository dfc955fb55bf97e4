// Something of the program's that is destroyed once neither the program nor any
// graph refers to it. Graphs hold shared pointers to it. Thread-safe.
#pragma once

#include "contract/Commands.h"

#include <memory>
#include <set>

namespace hipshot {

class UserObject {
public:
  /// Returns the handle of an object to which the program has Count references.
  static void *create(HostCall Destructor, uint64_t Count);
  /// Null once it has been destroyed.
  static std::shared_ptr<UserObject> find(void *Handle);

  explicit UserObject(HostCall Destructor) : Destructor(Destructor) {}
  ~UserObject();

  // These change the program's references. The caller holds a shared pointer.
  void retain(uint64_t Count);
  /// Does nothing if the program has fewer.
  void release(uint64_t Count);

private:
  HostCall Destructor;
  uint64_t References = 0;
  std::shared_ptr<UserObject> WhileReferenced;
};

using UserObjectList = std::set<std::shared_ptr<UserObject>>;

} // namespace hipshot
