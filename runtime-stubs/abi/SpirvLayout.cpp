#include "abi/SpirvLayout.h"

#include "abi/Archive.h"
#include "abi/KernelDescriptor.h"

#include <algorithm>
#include <bit>

namespace hipshot {

static void transfer(auto &Archive, SpirvEntry &Entry) {
  Archive(Entry.SegmentOffset, Entry.PointerOffsets, Entry.UsesLocalMemory,
          Entry.FixedLocalBytes, Entry.StaticSharedBytes);
}

// The entries have no count, so the two of format 1 read as a list too.

static void transfer(ArchiveWriter &Writer, SpirvKernel &Kernel) {
  for (const SpirvEntry &Entry : Kernel.Entries)
    Writer(Entry);
}

static void transfer(ArchiveReader &Reader, SpirvKernel &Kernel) {
  while (!Reader.isAtEnd() && !Reader.isTruncated())
    Reader(Kernel.Entries.emplace_back());
}

static void transfer(auto &Archive, SpirvSegment::Symbol &Symbol) {
  Archive(Symbol.Name, Symbol.Offset, Symbol.Size);
}

static void transfer(auto &Archive, SpirvSegment &Segment) {
  Archive(Segment.Size, Segment.Alignment, Segment.Contents,
          Segment.Relocations, Segment.Symbols);
}

static bool fits(uint64_t Offset, uint64_t Size, uint64_t Total) {
  return Offset <= Total && Size <= Total - Offset;
}

static bool isInBounds(const SpirvEntry &Entry) {
  // The segment's address follows the block, at its own alignment.
  return Entry.SegmentOffset < MaxBlockSize + sizeof(void *) &&
         std::ranges::all_of(
             Entry.PointerOffsets,
             [&](uint32_t Offset) {
               return fits(Offset, sizeof(void *), Entry.SegmentOffset);
             });
}

static bool isInBounds(const SpirvKernel &Kernel) {
  return std::ranges::all_of(Kernel.Entries, [](const SpirvEntry &Entry) {
    return isInBounds(Entry);
  });
}

static bool isInBounds(const SpirvSegment &Segment) {
  return std::has_single_bit(Segment.Alignment) &&
         fits(Segment.Size, Segment.Alignment, UINT64_MAX) &&
         Segment.Contents.size() <= Segment.Size &&
         std::ranges::all_of(Segment.Relocations,
                             [&](uint64_t Offset) {
                               return fits(Offset, sizeof(void *),
                                           Segment.Contents.size());
                             }) &&
         std::ranges::all_of(Segment.Symbols, [&](const auto &Symbol) {
           return fits(Symbol.Offset, Symbol.Size, Segment.Size);
         });
}

template <class Record> static std::string encode(const Record &Value) {
  ArchiveWriter Writer;
  Writer(Value);
  return std::move(Writer.Bytes);
}

template <class Record>
static std::optional<Record> decode(std::string_view Bytes) {
  ArchiveReader Reader(Bytes);
  Record Value;
  Reader(Value);
  if (Reader.isTruncated() || !isInBounds(Value))
    return std::nullopt;
  return Value;
}

std::string encodeTargetData(const SpirvKernel &Kernel) {
  return encode(Kernel);
}

std::string encodeTargetData(const SpirvSegment &Segment) {
  return encode(Segment);
}

std::optional<SpirvKernel> decodeSpirvKernel(std::string_view Bytes) {
  return decode<SpirvKernel>(Bytes);
}

std::optional<SpirvSegment> decodeSpirvSegment(std::string_view Bytes) {
  return decode<SpirvSegment>(Bytes);
}

} // namespace hipshot
