#include "backends/opencl/CheckedMemory.h"

#include "backends/opencl/Sanitizers.h"
#include "check/Regions.h"

namespace hipshot::opencl {

void *CheckedMemory::allocate(MemoryKind Kind, size_t Size) {
  const size_t Margin = checker::marginFor(Size);
  auto *Start = static_cast<char *>(Storage.allocate(Kind, Size + 2 * Margin));
  if (!Start)
    return nullptr;
  for (char *Unused : {Start, Start + Margin + Size})
    tellSanitizer(__asan_poison_memory_region, Unused, Margin);
  std::lock_guard Lock(Mutex);
  Margins[Start + Margin] = Margin;
  return Start + Margin;
}

size_t CheckedMemory::sizeOf(void *Base) {
  std::lock_guard Lock(Mutex);
  const size_t Margin = Margins[Base];
  return Storage.sizeOf(static_cast<char *>(Base) - Margin) - 2 * Margin;
}

void CheckedMemory::release(void *Base) {
  const size_t Size = sizeOf(Base);
  std::unique_lock Lock(Mutex);
  void *Start = static_cast<char *>(Base) - Margins.extract(Base).mapped();
  Lock.unlock();
  tellSanitizer(__asan_poison_memory_region, Base, Size);
  checker::quarantine(Base, Size, [this, Start] {
    tellSanitizer(__asan_unpoison_memory_region, Start, Storage.sizeOf(Start));
    Storage.release(Start);
  });
}

} // namespace hipshot::opencl
