#include "backends/opencl/Arena.h"

#include "backends/opencl/Sanitizers.h"
#include "support/RangeMap.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include <sys/mman.h>
#include <unistd.h>

namespace hipshot::opencl {
namespace {

constexpr size_t LeastChunkBytes = size_t{1} << 20;
constexpr size_t UsualChunkBytes = size_t{64} << 20;
constexpr size_t EdgeBytes = Arena::FenceBytes + Arena::MarginBytes;

size_t roundUp(size_t Size, size_t Unit) { return Size + -Size % Unit; }

/// The room that an allocation takes.
size_t extentOf(size_t Size) {
  return roundUp(std::max<size_t>(Size, 1), Arena::Alignment);
}

/// Those of every chunk in the process.
struct Fences {
  std::mutex Mutex;
  RangeMap Ranges;
};

Fences &fences() {
  static auto &Instance = *new Fences;
  return Instance;
}

char *mapChunk(size_t Size) {
  const size_t Whole = Size + 2 * EdgeBytes;
  auto *Mapped = static_cast<char *>(
      mmap(nullptr, Whole, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  if (Mapped == MAP_FAILED)
    return nullptr;
  if (mprotect(Mapped + Arena::FenceBytes, Size + 2 * Arena::MarginBytes,
               PROT_READ | PROT_WRITE) != 0) {
    munmap(Mapped, Whole);
    return nullptr;
  }
  tellSanitizer(__lsan_register_root_region, Mapped + EdgeBytes, Size);
  const auto Begin = reinterpret_cast<uintptr_t>(Mapped);
  std::lock_guard Lock(fences().Mutex);
  for (uintptr_t Fence : {Begin, Begin + Whole - Arena::FenceBytes})
    fences().Ranges.assign(Fence, Fence + Arena::FenceBytes, 0);
  return Mapped + EdgeBytes;
}

void unmapChunk(char *Start, size_t Size) {
  tellSanitizer(__lsan_unregister_root_region, Start, Size);
  const auto Begin = reinterpret_cast<uintptr_t>(Start - EdgeBytes);
  std::lock_guard Lock(fences().Mutex);
  fences().Ranges.erase(Begin, Begin + Size + 2 * EdgeBytes);
  munmap(Start - EdgeBytes, Size + 2 * EdgeBytes);
}

/// Zeroes Freed, and gives the system those of its pages that lie in Unused.
void discard(std::pair<char *, size_t> Freed,
             std::pair<char *, size_t> Unused) {
  const size_t Page = getpagesize();
  auto Down = [&](char *At) {
    return At - reinterpret_cast<uintptr_t>(At) % Page;
  };
  auto Up = [&](char *At) { return Down(At + Page - 1); };
  char *Begin = Freed.first, *End = Begin + Freed.second;
  char *First = std::max(Down(Begin), Up(Unused.first));
  char *Last = std::min(Up(End), Down(Unused.first + Unused.second));
  if (First >= Last || madvise(First, Last - First, MADV_DONTNEED) != 0)
    First = Last = End;
  std::fill(Begin, std::max(Begin, First), 0);
  std::fill(std::min(Last, End), End, 0);
}

} // namespace

Arena::~Arena() {
  for (auto [Start, Size] : Chunks) {
    tellSanitizer(__asan_unpoison_memory_region, Start, Size);
    unmapChunk(Start, Size);
  }
}

bool Arena::isFence(const void *Address) {
  const auto At = reinterpret_cast<uintptr_t>(Address);
  std::lock_guard Lock(fences().Mutex);
  return fences().Ranges.allOf(At, At + 1, [](uint32_t) { return true; });
}

bool Arena::addChunk(size_t Least) {
  Least = roundUp(Least, getpagesize());
  for (size_t Size : {std::max(Least, std::clamp(ChunkBytes, LeastChunkBytes,
                                                 UsualChunkBytes)),
                      Least})
    if (char *Start = mapChunk(Size)) {
      Chunks.emplace(Start, Size);
      ChunkBytes += Size;
      Fresh.add(Start, Size);
      return true;
    }
  return false;
}

void Arena::returnKept() {
  for (const FreeRanges Freed = std::exchange(Kept, {});
       auto [Start, Size] : Freed.all()) {
    tellSanitizer(__asan_unpoison_memory_region, Start, Size);
    const auto Unused = Fresh.add(Start, Size);
    if (auto Chunk = Chunks.find(Unused.first);
        Chunk != Chunks.end() && Chunk->second == Unused.second) {
      Fresh.remove(Unused.first);
      unmapChunk(Unused.first, Unused.second);
      ChunkBytes -= Unused.second;
      Chunks.erase(Chunk);
    } else {
      discard({Start, Size}, Unused);
    }
  }
}

char *Arena::takeZeroed(size_t Size) {
  if (char *Used = Kept.take(Size)) {
    tellSanitizer(__asan_unpoison_memory_region, Used, Size);
    std::memset(Used, 0, Size);
    return Used;
  }
  if (char *Unused = Fresh.take(Size))
    return Unused;
  // Together, the two may have room.
  returnKept();
  if (char *Unused = Fresh.take(Size))
    return Unused;
  return addChunk(Size) ? Fresh.take(Size) : nullptr;
}

void *Arena::allocate(size_t Size) {
  if (Size > SIZE_MAX / 2)
    return nullptr;
  std::lock_guard Lock(Mutex);
  char *Base = takeZeroed(extentOf(Size));
  if (Base) {
    Sizes.emplace(Base, Size);
    tellSanitizer(__asan_poison_memory_region, Base + Size,
                  extentOf(Size) - Size);
  }
  return Base;
}

size_t Arena::sizeOf(void *Base) {
  std::lock_guard Lock(Mutex);
  return Sizes.at(Base);
}

bool Arena::release(void *Base) {
  std::lock_guard Lock(Mutex);
  const auto Record = Sizes.extract(Base);
  if (!Record)
    return false;
  const size_t Extent = extentOf(Record.mapped());
  Kept.add(static_cast<char *>(Base), Extent);
  if (Kept.bytes() > MostKeptBytes)
    returnKept();
  else
    tellSanitizer(__asan_poison_memory_region, Base, Extent);
  return true;
}

} // namespace hipshot::opencl
