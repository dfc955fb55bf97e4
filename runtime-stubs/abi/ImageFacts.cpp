#include "abi/ImageFacts.h"

#include "abi/Archive.h"
#include "abi/FactsVersion1.h"

#include <algorithm>
#include <bit>

namespace hipshot {

/// "HSHT", in memory order.
static constexpr uint32_t FactsMagic = 0x54485348;

// Each kind of record numbers its own sections. A tag is never used again for
// anything else.

static void transfer(auto &Archive, PointerFacts &Pointer) {
  Archive(Pointer.Offset, Pointer.Read, Pointer.Written);
}

static void transfer(auto &Archive, TableFacts &Table) {
  Archive(Table.Offset, Table.Dereferenceable, Table.Alignment);
}

static void transfer(auto &Archive, ArgumentBits &Bits) {
  Archive(Bits.Offset, Bits.Size, Bits.Mask, Bits.Value);
}

static void transfer(auto &Archive, LaunchFacts &Launch) {
  auto &[Grid, Block, Arguments] = Launch;
  Archive(Grid[0], Grid[1], Grid[2], Block[0], Block[1], Block[2], Arguments);
}

template <class Stored>
static void transfer(Stored &Archive, VariantFacts &Variant) {
  enum : uint32_t {
    Name = 1,
    Tables = 2 | EssentialSection,
    Launch = 3 | EssentialSection
  };
  Section Named(Name, Variant.Name);
  Section Guarded(Tables, Variant.Tables);
  // A runtime that does not know the last section can still run the others.
  if (std::same_as<Stored, ArchiveWriter> && Variant.Launch.isAny())
    Archive.sections(Named, Guarded);
  else if (!Archive.sections(
               Named, Guarded,
               Section(Launch, Variant.Launch, Variant.Description)))
    Variant.IsTooNew = true;
}

static void transfer(auto &Archive, KernelFacts &Kernel) {
  enum : uint32_t {
    Name = 1,
    Layout,
    Variants,
    Accesses,
    Behaviour,
    Chaining,
    Bounds,
    Target,
    Appended
  };
  if (!Archive.sections(
          Section(Name, Kernel.Name),
          Section(Layout, Kernel.BlockSize, Kernel.LayoutHash,
                  Kernel.Arguments),
          Section(Variants, Kernel.Variants, Kernel.NoVariantReason),
          Section(Accesses, Kernel.Pointers, Kernel.Variables,
                  Kernel.UnknownReads, Kernel.UnknownWrites),
          Section(Behaviour, Kernel.Observable, Kernel.Signals,
                  Kernel.LoopFree),
          Section(Chaining, Kernel.WaitsAtEntry, Kernel.NonCoherentLoads),
          Section(Bounds, Kernel.MaxBlockThreads),
          Section(Target, Kernel.TargetData),
          Section(Appended, Kernel.AppendedSharedBytes)))
    Kernel.IsTooNew = true;
}

/// Returns whether every essential section is known.
static bool transferImage(auto &Archive, auto &Facts) {
  enum : uint32_t { Kernels = 1, Variables, Target };
  return Archive.sections(Section(Kernels, Facts.Kernels),
                          Section(Variables, Facts.Variables),
                          Section(Target, Facts.TargetData));
}

static bool areTablesFollowed(const KernelFacts &Kernel) {
  auto IsFollowed = [&](const TableFacts &Table) {
    return std::ranges::binary_search(Kernel.Pointers, Table.Offset, {},
                                      &PointerFacts::Offset);
  };
  return std::ranges::is_sorted(Kernel.Pointers, {}, &PointerFacts::Offset) &&
         std::ranges::all_of(Kernel.Variants, [&](const VariantFacts &Each) {
           return std::ranges::all_of(Each.Tables, IsFollowed);
         });
}

static bool isInBounds(const KernelFacts &Kernel, size_t VariableCount) {
  auto FitsBlock = [&](uint64_t Offset, uint64_t Size) {
    return Offset + Size <= Kernel.BlockSize;
  };
  auto CanBeRead = [&](const ArgumentBits &Bits) {
    return std::has_single_bit(Bits.Size) && Bits.Size <= sizeof Bits.Value &&
           FitsBlock(Bits.Offset, Bits.Size);
  };
  return Kernel.BlockSize <= MaxBlockSize && areTablesFollowed(Kernel) &&
         std::ranges::all_of(Kernel.Variants,
                             [&](const VariantFacts &Each) {
                               return std::ranges::all_of(Each.Launch.Arguments,
                                                          CanBeRead);
                             }) &&
         std::ranges::all_of(Kernel.Arguments,
                             [&](const ArgumentSlot &Slot) {
                               return FitsBlock(Slot.Offset, Slot.Size);
                             }) &&
         std::ranges::all_of(Kernel.Pointers,
                             [&](const PointerFacts &Pointer) {
                               return FitsBlock(Pointer.Offset, sizeof(void *));
                             }) &&
         std::ranges::all_of(Kernel.Variables, [&](const VariableUse &Use) {
           return Use.Variable < VariableCount;
         });
}

std::string encodeFacts(const ImageFacts &Facts) {
  ArchiveWriter Writer;
  Writer(FactsMagic, FactsVersion);
  transferImage(Writer, Facts);
  return std::move(Writer.Bytes);
}

std::optional<ImageFacts> decodeFacts(std::string_view Bytes,
                                      std::string &Error) {
  ArchiveReader Reader(Bytes);
  uint32_t Magic = 0, Version = 0;
  Reader(Magic, Version);
  if (Magic == FactsMagic && Version > FactsVersion) {
    Error = "the device image has format " + std::to_string(Version) +
            " and this Hipshot reads up to " + std::to_string(FactsVersion) +
            "; upgrade Hipshot";
    return std::nullopt;
  }

  ImageFacts Facts;
  bool Understood = true;
  if (Version == 1)
    Facts = readFactsVersion1(Reader);
  else
    Understood = transferImage(Reader, Facts);
  if (Magic != FactsMagic || Version == 0 || Reader.isTruncated() ||
      !std::ranges::all_of(Facts.Kernels, [&](const KernelFacts &Kernel) {
        return isInBounds(Kernel, Facts.Variables.size());
      }))
    Error = "the device image is truncated or damaged; rebuild the program";
  else if (!Understood ||
           std::ranges::any_of(Facts.Kernels, &KernelFacts::IsTooNew))
    Error = "the device image needs something that this Hipshot lacks; upgrade "
            "Hipshot";
  else
    return Facts;
  return std::nullopt;
}

} // namespace hipshot
