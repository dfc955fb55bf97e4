#pragma once

#include <cstddef>

// A program under AddressSanitizer has these, and expects its host code's use
// of pinned and managed memory to be checked, and pointers in it to be no leak.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
[[gnu::weak, gnu::visibility("default")]] void
__asan_poison_memory_region(const volatile void *, size_t),
    __asan_unpoison_memory_region(const volatile void *, size_t),
    __lsan_register_root_region(const void *, size_t),
    __lsan_unregister_root_region(const void *, size_t);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace hipshot::opencl {

/// Function is one of the above.
void tellSanitizer(auto *Function, const void *Start, size_t Size) {
  if (Function)
    Function(Start, Size);
}

} // namespace hipshot::opencl
