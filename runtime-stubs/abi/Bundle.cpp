#include "abi/Bundle.h"

#include "abi/Bytes.h"
#include "abi/Elf.h"

#include <algorithm>

namespace hipshot {

static constexpr std::string_view BundleMagic = "__CLANG_OFFLOAD_BUNDLE__";
static constexpr std::string_view CompressedMagic = "CCOB";
static constexpr std::string_view SpirvMagic = "\x03\x02\x23\x07";

namespace {

struct EntryHeader {
  uint64_t Offset, Size, IdSize;
};

} // namespace

static std::string_view takeField(std::string_view &Id) {
  std::string_view Field = Id.substr(0, Id.find('-'));
  Id.remove_prefix(std::min(Field.size() + 1, Id.size()));
  return Field;
}

/// An id is kind-architecture-vendor-system-environment-processor. Older
/// compilers leave out the environment.
static std::optional<BundleEntry> parseId(std::string_view Id) {
  if (takeField(Id) == "host")
    return std::nullopt;
  std::string_view Architecture = takeField(Id);
  takeField(Id);
  takeField(Id);
  if (Id.starts_with('-') || Id.starts_with("unknown-"))
    takeField(Id);
  return BundleEntry{Architecture, Id.empty() ? "generic" : Id, {}};
}

static std::optional<std::vector<BundleEntry>>
readEntries(std::string_view Bytes, uint64_t &End) {
  auto Count = readAt<uint64_t>(Bytes, BundleMagic.size());
  if (!Count)
    return std::nullopt;
  std::vector<BundleEntry> Entries;
  uint64_t Cursor = End = BundleMagic.size() + sizeof(uint64_t);
  for (uint64_t I = 0; I != *Count; ++I) {
    auto Header = readAt<EntryHeader>(Bytes, Cursor);
    if (!Header || Header->IdSize == 0)
      return std::nullopt;
    auto Id = slice(Bytes, Cursor + sizeof *Header, Header->IdSize);
    auto Image = slice(Bytes, Header->Offset, Header->Size);
    if (!Id || !Image)
      return std::nullopt;
    Cursor += sizeof *Header + Id->size();
    End = std::max({End, Cursor, Header->Offset + Header->Size});
    if (auto Entry = parseId(*Id)) {
      Entry->Image = *Image;
      Entries.push_back(*Entry);
    }
  }
  return Entries;
}

static std::optional<BundleEntry> readBareImage(std::string_view Bytes) {
  if (Bytes.starts_with(SpirvMagic))
    return BundleEntry{"spirv64", {}, Bytes};
  std::optional<ElfFile> File = ElfFile::read(Bytes);
  if (File && File->machine() == EM_AMDGPU)
    return BundleEntry{"amdgcn", {}, File->bytes()};
  if (File && File->machine() == EM_CUDA)
    return BundleEntry{"nvptx64", {}, File->bytes()};
  return std::nullopt;
}

std::optional<std::vector<BundleEntry>> readBundle(std::string_view Bytes,
                                                   std::string &Error) {
  if (Bytes.starts_with(CompressedMagic)) {
    Error = "the device image is compressed; rebuild it without "
            "--offload-compress";
    return std::nullopt;
  }
  if (uint64_t End = 0; Bytes.starts_with(BundleMagic)) {
    if (auto Entries = readEntries(Bytes, End))
      return Entries;
  } else if (auto Entry = readBareImage(Bytes)) {
    return std::vector{*Entry};
  }
  Error = "the device image is truncated or damaged; rebuild the program";
  return std::nullopt;
}

/// SPIR-V states no size, but nothing other than a function follows a function.
static std::string_view trimSpirv(std::string_view Bytes) {
  constexpr uint32_t OpFunction = 5 << 16 | 54, OpFunctionEnd = 1 << 16 | 56,
                     OpLine = 4 << 16 | 8, OpNoLine = 1 << 16 | 317;
  constexpr uint64_t HeaderSize = 20;
  uint64_t End = 0, Cursor = HeaderSize;
  while (auto Word = readAt<uint32_t>(Bytes, Cursor)) {
    if (*Word >> 16 == 0 || (Cursor == End && *Word != OpFunction &&
                             *Word != OpLine && *Word != OpNoLine))
      break;
    Cursor += (*Word >> 16) * sizeof(uint32_t);
    if (*Word == OpFunctionEnd)
      End = Cursor;
  }
  return Bytes.substr(0, End);
}

std::string_view trimContainer(std::string_view Bytes) {
  if (Bytes.starts_with(CompressedMagic))
    return Bytes.substr(0, CompressedMagic.size());
  if (Bytes.starts_with(SpirvMagic))
    return trimSpirv(Bytes);
  if (uint64_t End = 0; Bytes.starts_with(BundleMagic))
    return Bytes.substr(0, readEntries(Bytes, End) ? End : 0);
  std::optional<ElfFile> File = ElfFile::read(Bytes);
  return File ? File->bytes() : std::string_view();
}

} // namespace hipshot
