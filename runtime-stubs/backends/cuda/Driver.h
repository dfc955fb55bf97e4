// NVIDIA's driver library, opened at run time.
#pragma once

#include "backends/cuda/Types.h"
#include "support/Status.h"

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
  explicit Context(int Device) : Device(Device) {}

  int device() const { return Device; }
  /// Valid after enter().
  ContextHandle handle() const { return Handle; }

  /// Makes it the calling thread's, creating it on first use.
  Status enter() {
    ContextHandle Current = Handle.load(std::memory_order_acquire);
    return Current ? check(cuCtxSetCurrent(Current)) : create();
  }
  template <class Function, class... Values>
  Status call(Function Callee, Values... Arguments) {
    HIPSHOT_TRY(enter());
    return check(Callee(Arguments...));
  }
  Status reset();

private:
  Status create();

  int Device;
  std::mutex Mutex;
  std::atomic<ContextHandle> Handle = nullptr;
};

/// Whether the process holds other code that uses the driver.
bool hasOtherClients();

/// The driver's file name.
extern char LibraryName[];

} // namespace hipshot::cuda
