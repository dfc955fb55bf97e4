#pragma once

#include "device/Device.h"

#include <mutex>
#include <unordered_set>

namespace hipshot {

/// Passes a device's releases on to resources of one class that come and go. It
/// does so under its lock, so a member joins and leaves with its own lock free,
/// and leaves before it starts to be destroyed. Thread-safe.
template <class Member> class Roster final : public DeviceResource {
public:
  explicit Roster(Device &) {}

  static void join(Device &On, Member &Added) {
    Roster &Own = On.resource<Roster>();
    std::lock_guard Lock(Own.Mutex);
    Own.Members.insert(&Added);
  }
  static void leave(Device &On, Member &Removed) {
    Roster &Own = On.resource<Roster>();
    std::lock_guard Lock(Own.Mutex);
    Own.Members.erase(&Removed);
  }

  void releaseCode(Device &On) override {
    std::lock_guard Lock(Mutex);
    for (DeviceResource *Each : Members)
      Each->releaseCode(On);
  }
  void release(Device &On) override {
    std::lock_guard Lock(Mutex);
    for (DeviceResource *Each : Members)
      Each->release(On);
  }

private:
  std::mutex Mutex;
  std::unordered_set<DeviceResource *> Members;
};

} // namespace hipshot
