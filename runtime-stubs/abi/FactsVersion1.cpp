#include "abi/FactsVersion1.h"

namespace hipshot {

namespace {

struct OldPointer {
  PointerFacts Use;
  bool IsTable = false;
  TableFacts Table;
};

struct OldKernel {
  KernelFacts Facts;
  std::string VariantName;
  std::vector<OldPointer> Pointers;
};

void transfer(ArchiveReader &Reader, OldPointer &Old) {
  Reader(Old.Use.Offset, Old.Use.Read, Old.Use.Written, Old.IsTable,
         Old.Table.Dereferenceable, Old.Table.Alignment);
  Old.Table.Offset = Old.Use.Offset;
}

void transfer(ArchiveReader &Reader, OldKernel &Old) {
  KernelFacts &Kernel = Old.Facts;
  Reader(Kernel.Name, Old.VariantName, Kernel.NoVariantReason, Kernel.BlockSize,
         Kernel.LayoutHash, Kernel.Arguments, Old.Pointers, Kernel.Variables,
         Kernel.UnknownReads, Kernel.UnknownWrites, Kernel.Observable,
         Kernel.Signals, Kernel.WaitsAtEntry, Kernel.NonCoherentLoads,
         Kernel.LoopFree, Kernel.MaxBlockThreads, Kernel.TargetData);
}

KernelFacts upgrade(OldKernel Old) {
  VariantFacts Variant{Old.VariantName};
  for (const OldPointer &Pointer : Old.Pointers) {
    Old.Facts.Pointers.push_back(Pointer.Use);
    if (Pointer.IsTable)
      Variant.Tables.push_back(Pointer.Table);
  }
  if (!Variant.Name.empty())
    Old.Facts.Variants.push_back(std::move(Variant));
  return std::move(Old.Facts);
}

} // namespace

ImageFacts readFactsVersion1(ArchiveReader &Reader) {
  std::vector<OldKernel> Kernels;
  ImageFacts Facts;
  Reader(Kernels, Facts.Variables, Facts.TargetData);
  for (OldKernel &Each : Kernels)
    Facts.Kernels.push_back(upgrade(std::move(Each)));
  return Facts;
}

} // namespace hipshot
