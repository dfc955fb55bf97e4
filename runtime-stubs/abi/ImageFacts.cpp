#include "abi/ImageFacts.h"

#include "abi/Archive.h"

#include <algorithm>

namespace hipshot {

/// "HSHT", in memory order.
static constexpr uint32_t FactsMagic = 0x54485348;

static void transfer(auto &Archive, PointerFacts &Pointer) {
  Archive(Pointer.Offset, Pointer.Read, Pointer.Written, Pointer.Table,
          Pointer.Dereferenceable, Pointer.Alignment);
}

static void transfer(auto &Archive, VariableUse &Use) {
  Archive(Use.Variable, Use.Read, Use.Written);
}

static void transfer(auto &Archive, KernelFacts &Kernel) {
  Archive(Kernel.Name, Kernel.VariantName, Kernel.NoVariantReason,
          Kernel.BlockSize, Kernel.LayoutHash, Kernel.Arguments,
          Kernel.Pointers, Kernel.Variables, Kernel.UnknownReads,
          Kernel.UnknownWrites, Kernel.Observable, Kernel.Signals,
          Kernel.WaitsAtEntry, Kernel.NonCoherentLoads, Kernel.LoopFree,
          Kernel.MaxBlockThreads, Kernel.TargetData);
}

static void transfer(auto &Archive, VariableFacts &Variable) {
  Archive(Variable.Name, Variable.Size);
}

static void transfer(auto &Archive, ImageFacts &Facts) {
  Archive(Facts.Kernels, Facts.Variables, Facts.TargetData);
}

static bool isInBounds(const KernelFacts &Kernel, size_t VariableCount) {
  auto FitsBlock = [&](uint64_t Offset, uint64_t Size) {
    return Offset + Size <= Kernel.BlockSize;
  };
  return Kernel.BlockSize <= MaxBlockSize &&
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
  Writer(FactsMagic, FactsVersion, Facts);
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
  Reader(Facts);
  if (Magic == FactsMagic && Version == FactsVersion && !Reader.isTruncated() &&
      std::ranges::all_of(Facts.Kernels, [&](const KernelFacts &Kernel) {
        return isInBounds(Kernel, Facts.Variables.size());
      }))
    return Facts;
  Error = "the device image is truncated or damaged; rebuild the program";
  return std::nullopt;
}

} // namespace hipshot
