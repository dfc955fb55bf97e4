// What every entry point shares. Any thread may call, and calls on one object
// take turns.
#pragma once

#include <hip/hiprtc.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <new>
#include <span>
#include <stdexcept>
#include <unordered_map>

namespace hipshot::rtc {

inline bool isListOfTexts(const char *const *Texts, int Count) {
  return Count == 0 ||
         (Count > 0 && Texts &&
          std::ranges::count(std::span(Texts, Count), nullptr) == 0);
}

/// Runs a whole API call.
hiprtcResult guarded(auto Body) {
  try {
    return Body();
  } catch (const std::bad_alloc &) {
    return HIPRTC_ERROR_OUT_OF_MEMORY;
  } catch (const std::length_error &) {
    return HIPRTC_ERROR_OUT_OF_MEMORY;
  }
}

/// The objects that the program holds. A handle is a number that is never
/// given again, so a stale or wild one is only not found.
template <class Handle, class Object, hiprtcResult NotFound> class Handles {
public:
  static Handle add(Object Value) {
    auto Added = std::make_shared<Entry>();
    Added->Value = std::move(Value);
    std::lock_guard Lock(all().Mutex);
    auto Key = reinterpret_cast<Handle>(++all().Last);
    all().Entries[Key] = std::move(Added);
    return Key;
  }

  static hiprtcResult remove(Handle Key) {
    std::lock_guard Lock(all().Mutex);
    return all().Entries.erase(Key) ? HIPRTC_SUCCESS : NotFound;
  }

  /// A whole API call, which runs Body on the object.
  static hiprtcResult with(Handle Key, auto Body) {
    std::shared_ptr<Entry> Found = find(Key);
    if (!Found)
      return NotFound;
    std::lock_guard Lock(Found->Mutex);
    return guarded([&] { return Body(Found->Value); });
  }

private:
  struct Entry {
    std::mutex Mutex;
    Object Value;
  };

  static std::shared_ptr<Entry> find(Handle Key) {
    std::lock_guard Lock(all().Mutex);
    auto Found = all().Entries.find(Key);
    return Found == all().Entries.end() ? nullptr : Found->second;
  }

  /// Never destroyed, as the program's destructors may still call.
  static Handles &all() {
    static Handles &All = *new Handles;
    return All;
  }

  std::mutex Mutex;
  std::unordered_map<Handle, std::shared_ptr<Entry>> Entries;
  /// Far from any small number or address that the program may pass by mistake.
  uintptr_t Last = uintptr_t{1} << 60;
};

} // namespace hipshot::rtc
