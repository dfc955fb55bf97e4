#include "code/LoadedKernel.h"

#include "support/Demangle.h"

#include <algorithm>

namespace hipshot {

LoadedKernel::LoadedKernel(const Device &Owner, const KernelFacts &Facts,
                           bool HasLayout, std::vector<void *> Variables)
    : Limits(Owner.info()), Facts(Facts), HasLayout(HasLayout),
      Variables(std::move(Variables)) {}

Status LoadedKernel::findEntries(BackendModule &Module) {
  HIPSHOT_TRY(Module.findFunction(Facts.Name, Facts, General));
  HIPSHOT_TRY(General->describe(Info));
  for (int Bound : {Limits.MaxBlockThreads, int(Facts.MaxBlockThreads)})
    if (Bound != 0)
      Info.MaxBlockThreads = std::min(Info.MaxBlockThreads, Bound);
  DynamicSharedLimit = Info.MaxDynamicSharedBytes;
  if (Facts.VariantName.empty())
    return {};

  FunctionInfo VariantInfo;
  HIPSHOT_TRY(Module.findFunction(Facts.VariantName, Facts, Variant));
  HIPSHOT_TRY(Variant->describe(VariantInfo));
  VariantBlockThreads = VariantInfo.MaxBlockThreads;
  Guard.emplace(Facts, Variables);
  return {};
}

FunctionInfo LoadedKernel::info() const {
  FunctionInfo Current = Info;
  Current.MaxDynamicSharedBytes = DynamicSharedLimit;
  return Current;
}

Status LoadedKernel::allowDynamicShared(size_t Bytes) {
  size_t Capacity =
      std::max(Limits.BlockSharedBytes, Limits.MaxBlockSharedBytes);
  if (Bytes > Capacity || Bytes + Info.StaticSharedBytes > Capacity)
    return Error::InvalidValue;
  // As on AMD's devices, asking for less takes nothing away.
  if (Bytes <= DynamicSharedLimit)
    return {};
  HIPSHOT_TRY(General->allowDynamicShared(Bytes));
  if (Variant)
    HIPSHOT_TRY(Variant->allowDynamicShared(Bytes));
  DynamicSharedLimit = Bytes;
  return {};
}

static bool fits(Dim3 Size, Dim3 Most) {
  return Size.X - 1 < Most.X && Size.Y - 1 < Most.Y && Size.Z - 1 < Most.Z;
}

static std::string toString(Dim3 Size) {
  return std::to_string(Size.X) + "x" + std::to_string(Size.Y) + "x" +
         std::to_string(Size.Z);
}

Status LoadedKernel::refuse(Error Code, const std::string &Why) const {
  return {Code, demangle(Facts.Name) + " was not launched: " + Why};
}

Status LoadedKernel::check(const Launch &Work) {
  const auto &[Grid, Block, SharedBytes] = Work.Shape;
  if (!fits(Grid, Limits.MaxGrid)) [[unlikely]]
    return refuse(Error::InvalidConfiguration,
                  "its grid is " + toString(Grid) + "; use 1x1x1 to " +
                      toString(Limits.MaxGrid) + " blocks");
  if (!fits(Block, Limits.MaxBlock) ||
      Block.volume() > uint64_t(Info.MaxBlockThreads)) [[unlikely]]
    return refuse(Error::InvalidConfiguration,
                  "its block is " + toString(Block) + "; use 1 to " +
                      std::to_string(Info.MaxBlockThreads) +
                      " threads, within " + toString(Limits.MaxBlock));
  // HIP programs expect all of the shared memory without asking for it.
  if (SharedBytes > DynamicSharedLimit.load(std::memory_order_relaxed) &&
      !allowDynamicShared(SharedBytes).ok()) [[unlikely]]
    return refuse(Error::InvalidValue,
                  "the device cannot give it " + std::to_string(SharedBytes) +
                      " bytes of dynamic shared memory; ask for less");
  if (Work.ArgumentBytes < Facts.BlockSize ||
      (!HasLayout && Work.ArgumentBytes > MaxBlockSize)) [[unlikely]]
    return refuse(Error::InvalidValue,
                  "it cannot take " + std::to_string(Work.ArgumentBytes) +
                      " bytes of arguments; check the buffer's size");
  return {};
}

Status LoadedKernel::prepare(const Launch &Work, Dispatch &Result) {
  HIPSHOT_TRY(check(Work));
  bool UseVariant = Guard && Work.Shape.Block.volume() <= VariantBlockThreads &&
                    Guard->admits(Work.Arguments);
  Result = {this, UseVariant ? Variant.get() : General.get(), Work.Shape,
            Work.Arguments, HasLayout ? Facts.BlockSize : Work.ArgumentBytes};
  return {};
}

std::string LoadedKernel::explainEntry(const Dispatch &Work) const {
  if (!Variant)
    return Facts.NoVariantReason;
  if (Work.Entry == Variant.get())
    return "no table shares an allocation with anything written";
  if (Work.Shape.Block.volume() > VariantBlockThreads)
    return "the variant needs too many registers for this block size";
  std::string Objection = Guard->explain(Work.Arguments);
  return Objection.empty() ? "only the general kernel can be chained here"
                           : Objection;
}

} // namespace hipshot
