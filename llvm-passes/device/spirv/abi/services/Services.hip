// printf, failures, the clock and the heap (abi/SpirvServices.h).
#include "../support/Support.h"

#include "abi/SpirvServices.h"

using namespace hipshot;

extern "C" {
DEVICE ReportBuffer *__hipshot_reports;
DEVICE DeviceHeap *__hipshot_heap;
DEVICE uint64_t __hipshot_ticks;
}

template <class T> static DEVICE T load(T &Word) {
  return __atomic_load_n(&Word, __ATOMIC_ACQUIRE);
}

static DEVICE bool exchange(uint64_t &Word, uint64_t &Seen, uint64_t Next) {
  return __atomic_compare_exchange_n(&Word, &Seen, Next, false,
                                     __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

static DEVICE const char *asString(uint64_t Value) {
  return Value ? reinterpret_cast<const char *>(Value) : "(null)";
}

SUPPORT uint64_t __hipshot_find_strings(const char *Format) {
  return Format ? findStrings(Format) : 1;
}

template <int Unrolled>
static DEVICE __attribute__((always_inline)) int
print(const uint64_t *Values, unsigned Count, uint64_t StringMask,
      bool IsError) {
  uint64_t TextBytes = 0;
  for (unsigned I = 0; I != Count; ++I)
    if (StringMask >> I & 1)
#pragma unroll Unrolled
      for (const char *Text = asString(Values[I]); ++TextBytes, *Text; ++Text)
        ;
  uint64_t Length = MessageHeaderWords + Count + (TextBytes + 7) / 8;

  ReportBuffer &Reports = *__hipshot_reports;
  uint64_t Capacity = Reports.Capacity, Start = load(Reports.Head);
  do {
    if (Start + Length > load(Reports.Tail) + Capacity) {
      __atomic_fetch_add(&Reports.Dropped, 1, __ATOMIC_RELAXED);
      return -1;
    }
  } while (!exchange(Reports.Head, Start, Start + Length));

  auto *Ring = reinterpret_cast<uint64_t *>(&Reports + 1);
  auto Word = [&](uint64_t Index) -> uint64_t & {
    return Ring[(Start + Index) & (Capacity - 1)];
  };
  Word(LengthWord) = Length;
  Word(ValueCountWord) = Count;
  Word(StringMaskWord) = StringMask;
  Word(IsErrorWord) = IsError;
  uint64_t Byte = (Start + MessageHeaderWords + Count) * 8;
  for (unsigned I = 0; I != Count; ++I) {
    Word(MessageHeaderWords + I) = Values[I];
    if (StringMask >> I & 1)
#pragma unroll Unrolled
      for (const char *Text = asString(Values[I]);
           (reinterpret_cast<char *>(Ring)[Byte++ & (Capacity * 8 - 1)] =
                *Text);
           ++Text)
        ;
  }
  __atomic_store_n(&Word(StampWord), ~Start, __ATOMIC_RELEASE);
  return static_cast<int>(Count - 1);
}

COLD_SUPPORT int __hipshot_print(const uint64_t *Values, unsigned Count,
                                 uint64_t StringMask, bool IsError) {
  return print<1>(Values, Count, StringMask, IsError);
}

/// For a kernel with many calls. PoCL would inline anything smaller into each.
COLD_SUPPORT int __hipshot_print_large(const uint64_t *Values, unsigned Count,
                                       uint64_t StringMask, bool IsError) {
  return print<32>(Values, Count, StringMask, IsError);
}

static DEVICE void fail(Fault Failure) {
  __atomic_store_n(reinterpret_cast<uint32_t *>(&__hipshot_reports->Failure),
                   static_cast<uint32_t>(Failure), __ATOMIC_RELEASE);
}

SUPPORT void __hipshot_report_trap() { fail(Fault::Trap); }

SUPPORT void __hipshot_report_overflow() { fail(Fault::StackOverflow); }

SUPPORT void __hipshot_report_assertion(const char *Expression,
                                        const char *File, unsigned Line,
                                        const char *Function) {
  auto ToWord = [](const char *Text) {
    return reinterpret_cast<uint64_t>(Text);
  };
  constexpr const char *Format =
      "%s:%u: %s: Device-side assertion `%s' failed.\n";
  constexpr uint64_t StringMask = findStrings(Format);
  const uint64_t Values[] = {ToWord(Format), ToWord(File), Line,
                             ToWord(Function), ToWord(Expression)};
  __hipshot_print(Values, sizeof Values / sizeof *Values, StringMask, true);
  fail(Fault::Assertion);
}

/// OpenCL has no clock, so each reading adds about the cycles that it takes.
SUPPORT uint64_t __hipshot_clock() {
  return __atomic_fetch_add(&__hipshot_ticks, 16, __ATOMIC_RELAXED);
}

namespace {
/// Precedes each block of the heap.
struct alignas(16) BlockHeader {
  uint32_t SizeClass;
  uint32_t NextFree;
};
} // namespace

static DEVICE BlockHeader *blockAt(uint32_t Index) {
  return reinterpret_cast<BlockHeader *>(__hipshot_heap) + Index;
}

/// The count of changes makes a stale exchange fail.
static DEVICE uint64_t withFirst(uint64_t List, uint32_t Index) {
  return ((List >> 32) + 1) << 32 | Index;
}

COLD_SUPPORT void *__hipshot_malloc(uint64_t Size) {
  DeviceHeap &Heap = *__hipshot_heap;
  if (Size > Heap.Capacity)
    return nullptr;
  uint32_t SizeClass = Size <= 16 ? 4 : 64 - __builtin_clzll(Size - 1);

  uint64_t &List = Heap.FreeLists[SizeClass];
  for (uint64_t Seen = load(List); static_cast<uint32_t>(Seen) != 0;) {
    BlockHeader *Block = blockAt(static_cast<uint32_t>(Seen));
    if (exchange(List, Seen, withFirst(Seen, load(Block->NextFree))))
      return Block + 1;
  }

  uint64_t Bytes = sizeof(BlockHeader) + (uint64_t{1} << SizeClass);
  uint64_t Used = load(Heap.Used);
  do {
    if (Used + Bytes > Heap.Capacity)
      return nullptr;
  } while (!exchange(Heap.Used, Used, Used + Bytes));
  BlockHeader *Block = blockAt((sizeof Heap + Used) / sizeof(BlockHeader));
  Block->SizeClass = SizeClass;
  return Block + 1;
}

SUPPORT void __hipshot_free(void *Pointer) {
  if (!Pointer)
    return;
  BlockHeader *Block = static_cast<BlockHeader *>(Pointer) - 1;
  uint64_t &List = __hipshot_heap->FreeLists[Block->SizeClass];
  uint64_t Seen = load(List);
  do
    __atomic_store_n(&Block->NextFree, static_cast<uint32_t>(Seen),
                     __ATOMIC_RELAXED);
  while (!exchange(List, Seen, withFirst(Seen, Block - blockAt(0))));
}
