#include "streams/HostFunctions.h"

#include "support/Lifetime.h"

#include <map>
#include <memory>
#include <mutex>

namespace hipshot {

static void runKept(void *Wrapped) {
  const auto &Call = *static_cast<HostCall *>(Wrapped);
  runHostFunction(Call.Function, Call.Data);
}

static void runAndDelete(void *Wrapped) {
  runKept(std::unique_ptr<HostCall>(static_cast<HostCall *>(Wrapped)).get());
}

HostCall wrapForOneRun(const HostCall &Call) {
  return {runAndDelete, new HostCall(Call)};
}

HostCall wrapForGraph(const HostCall &Call) {
  static std::mutex Mutex;
  static auto &Kept = *new std::map<std::pair<uintptr_t, void *>, HostCall>;
  std::pair Key(reinterpret_cast<uintptr_t>(Call.Function), Call.Data);
  std::lock_guard Lock(Mutex);
  return {runKept, &Kept.try_emplace(Key, Call).first->second};
}

} // namespace hipshot
