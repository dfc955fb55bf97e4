// NVIDIA's driver library, opened at run time.
#pragma once

#include "backends/cuda/PolledWait.h"
#include "backends/cuda/Types.h"
#include "contract/Backend.h"

#include <atomic>
#include <mutex>

namespace hipshot::cuda {

#define CUDA_SYMBOL(Name, Suffix, ...) inline Result (*Name)(__VA_ARGS__);
#include "backends/cuda/Symbols.def"

/// Sets the functions above and starts the driver, or says why it cannot.
Status openDriver();

Status describeFailure(Result Code);

inline Status check(Result Code) {
  return Code == 0 ? Status() : describeFailure(Code);
}

/// A device's primary context, the one that NVIDIA's libraries use too.
/// Thread-safe.
class Context {
public:
  Context(int Device, BackendDevice &User) : Device(Device), User(User) {}

  int device() const { return Device; }
  BackendDevice &user() const { return User; }
  PolledWait &polling() { return Polling; }
  /// Valid after start().
  ContextHandle handle() const { return Handle; }

  /// Creates it on first use.
  Status start() {
    return Handle.load(std::memory_order_acquire) ? Status() : create();
  }
  /// Makes it the calling thread's, for other libraries too.
  Status select();
  /// Calls the driver in this context, and gives the thread its own back.
  template <class Function, class... Values>
  Status call(Function Callee, Values... Arguments) {
    HIPSHOT_TRY(start());
    Visit Scope(*this, Handle.load(std::memory_order_relaxed));
    Result Code = Callee(Arguments...);
    // Only a single call of the driver is safe to make twice.
    if (Code == Result(Error::OutOfMemory) && std::is_pointer_v<Function> &&
        User.MakeRoom()) [[unlikely]]
      Code = Callee(Arguments...);
    return check(Code);
  }
  Status reset();

private:
  class Visit {
  public:
    Visit(const Context &Owner, ContextHandle Visited);
    ~Visit();

  private:
    ContextHandle Own = nullptr;
    bool Returns = false;
  };

  Status create();

  int Device;
  BackendDevice &User;
  std::mutex Mutex;
  std::atomic<ContextHandle> Handle = nullptr;
  PolledWait Polling{*this};
};

/// Whether the process holds other code that uses the driver.
bool hasOtherClients();
/// As that of BackendDevice.
void trustLibrary(std::string_view Prefix);

/// The driver's file name.
extern char LibraryName[];

} // namespace hipshot::cuda
