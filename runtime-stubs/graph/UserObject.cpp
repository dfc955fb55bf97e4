#include "graph/UserObject.h"

#include <map>
#include <mutex>

namespace hipshot {

namespace {

struct LiveUserObjects {
  /// Also guards each one's references.
  std::mutex Mutex;
  std::map<void *, std::weak_ptr<UserObject>> ByHandle;
};

} // namespace

/// Never destroyed, since global destructors destroy graphs.
static LiveUserObjects &liveUserObjects() {
  static LiveUserObjects &Instance = *new LiveUserObjects;
  return Instance;
}

void *UserObject::create(HostCall Destructor, uint64_t Count) {
  auto Made = std::make_shared<UserObject>(Destructor);
  Made->References = Count;
  Made->WhileReferenced = Made;
  std::lock_guard Lock(liveUserObjects().Mutex);
  return liveUserObjects().ByHandle.emplace(Made.get(), Made).first->first;
}

std::shared_ptr<UserObject> UserObject::find(void *Handle) {
  auto &[Mutex, ByHandle] = liveUserObjects();
  std::lock_guard Lock(Mutex);
  auto Found = ByHandle.find(Handle);
  return Found == ByHandle.end() ? nullptr : Found->second.lock();
}

UserObject::~UserObject() {
  {
    std::lock_guard Lock(liveUserObjects().Mutex);
    liveUserObjects().ByHandle.erase(this);
  }
  Destructor.Function(Destructor.Data);
}

void UserObject::retain(uint64_t Count) {
  std::lock_guard Lock(liveUserObjects().Mutex);
  References += Count;
  WhileReferenced = liveUserObjects().ByHandle.at(this).lock();
}

void UserObject::release(uint64_t Count) {
  std::lock_guard Lock(liveUserObjects().Mutex);
  if (Count <= References)
    References -= Count;
  if (References == 0)
    WhileReferenced.reset();
}

} // namespace hipshot
