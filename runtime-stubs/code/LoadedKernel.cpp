#include "code/LoadedKernel.h"

#include "code/VariantCost.h"
#include "support/Demangle.h"

#include <algorithm>
#include <climits>

namespace hipshot {

LoadedKernel::LoadedKernel(Device &Owner, const KernelFacts &Facts,
                           bool HasLayout, std::vector<void *> Variables)
    : Owner(Owner), Limits(Owner.info()), Facts(Facts), HasLayout(HasLayout),
      Variables(std::move(Variables)) {}

Status LoadedKernel::findEntries(BackendModule &Module) {
  for (const VariantFacts &Variant : Facts.Variants)
    if (!Variant.IsTooNew)
      Entries.push_back(std::make_unique<EntryPoint>(*this, &Variant));
  Entries.push_back(std::make_unique<EntryPoint>(*this, nullptr));
  for (const auto &Entry : Entries)
    HIPSHOT_TRY(Entry->load(Module));

  withholdCostlyVariants();

  Info = general().info();
  for (int Bound : {Limits.MaxBlockThreads, int(Facts.MaxBlockThreads)})
    if (Bound != 0)
      Info.MaxBlockThreads = std::min(Info.MaxBlockThreads, Bound);
  DynamicSharedLimit = Info.MaxDynamicSharedBytes;
  return {};
}

EntryPoint *LoadedKernel::plainVariant() const {
  auto Found = std::ranges::find_if(
      Entries.rbegin(), Entries.rend(), [](const auto &Entry) {
        return !Entry->isGeneral() && !Entry->isSpecialised();
      });
  return Found == Entries.rend() ? nullptr : Found->get();
}

void LoadedKernel::withholdCostlyVariants() {
  EntryPoint &General = general(), *Plain = plainVariant();
  std::erase_if(Entries, [&](const auto &Entry) {
    if (!Entry->isSpecialised())
      return false;
    auto [Cause, HarmlessBlocks] = findExcessCost(
        *Entry, Plain && !Entry->tables().empty() ? *Plain : General);
    if (Cause.empty())
      return false;
    if (HarmlessBlocks == 0)
      Withheld = Cause;
    Entry->limitGrid(uint64_t(HarmlessBlocks) * Limits.Multiprocessors);
    return HarmlessBlocks == 0;
  });
}

Footprint LoadedKernel::footprint(const void *Arguments,
                                  std::vector<Touch> &Storage) const {
  Storage.resize(std::max(Storage.size(), Footprint::sizeFor(Facts)));
  return {Facts, Variables, Arguments, Storage.data()};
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
  std::lock_guard Lock(LimitMutex);
  // As on AMD's devices, asking for less takes nothing away.
  if (Bytes <= DynamicSharedLimit)
    return {};
  for (const auto &Entry : Entries)
    HIPSHOT_TRY(Entry->function().allowDynamicShared(Bytes));
  Owner.noteSettingChanged();
  DynamicSharedLimit = Bytes;
  return {};
}

Status LoadedKernel::occupancy(int BlockThreads, size_t SharedBytes,
                               int &Blocks) {
  Blocks = 0;
  // A launch would get the shared memory without asking, so this does too.
  if (BlockThreads > Info.MaxBlockThreads ||
      !allowDynamicShared(SharedBytes).ok())
    return {};
  // Any entry point may run, so this is the lowest of their figures. One with a
  // limit takes only grids that are wholly resident.
  Blocks = INT_MAX;
  for (const auto &Entry : Entries) {
    int Own = Blocks;
    const uint64_t Fixed = Entry->fixedBlockThreads();
    if (!Entry->hasGridLimit() &&
        BlockThreads <= Entry->info().MaxBlockThreads &&
        (Fixed == 0 || Fixed == uint64_t(BlockThreads)))
      HIPSHOT_TRY(Entry->function().occupancy(BlockThreads, SharedBytes, Own));
    Blocks = std::min(Blocks, Own);
  }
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
  return {Code, demangle(Facts.Name, Facts.Arguments.size()) +
                    " was not launched: " + Why};
}

Status LoadedKernel::checkResidence(const LaunchShape &Shape) {
  if (!Limits.CooperativeLaunch)
    return refuse(Error::NotSupported, Limits.Name +
                                           " has no cooperative launches; "
                                           "split the kernel at its barriers");
  int Blocks = 0;
  HIPSHOT_TRY(occupancy(int(Shape.Block.volume()), Shape.SharedBytes, Blocks));
  const uint64_t Most = uint64_t(Blocks) * Limits.Multiprocessors;
  if (Shape.Grid.volume() <= Most)
    return {};
  return refuse(Error::CooperativeLaunchTooLarge,
                "its cooperative grid is " + toString(Shape.Grid) +
                    "; use at most the " + std::to_string(Most) +
                    " blocks that the device runs at once");
}

Status LoadedKernel::check(const Launch &Work) {
  const auto &[Grid, Block, SharedBytes] = Work.Shape;
  if (!fits(Grid, Limits.MaxGrid)) [[unlikely]]
    return refuse(Error::InvalidConfiguration,
                  "its grid is " + toString(Grid) + "; use 1x1x1 to " +
                      toString(Limits.MaxGrid) + " blocks");
  if (__uint128_t{Grid.X} * Grid.Y * Grid.Z > Limits.MaxBlocks) [[unlikely]]
    return refuse(Error::InvalidConfiguration,
                  "its grid is " + toString(Grid) + "; use at most " +
                      std::to_string(Limits.MaxBlocks) + " blocks in all");
  if (!fits(Block, Limits.MaxBlock) ||
      Block.volume() > uint64_t(Info.MaxBlockThreads)) [[unlikely]]
    return refuse(Error::InvalidConfiguration,
                  "its block is " + toString(Block) + "; use 1 to " +
                      std::to_string(Info.MaxBlockThreads) +
                      " threads, within " + toString(Limits.MaxBlock));
  if (Work.Attributes.Cooperative) [[unlikely]]
    HIPSHOT_TRY(checkResidence(Work.Shape));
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

void LoadedKernel::record(const Launch &Work) {
  EntryPoint *Plain = plainVariant();
  Recorder->note(Facts, Work.Shape, Work.Arguments,
                 Plain && !Plain->admits(Work.Shape, Work.Arguments));
}

Status LoadedKernel::prepare(const Launch &Work, Dispatch &Result) {
  HIPSHOT_TRY(check(Work));
  if (Recorder) [[unlikely]]
    record(Work);
  Result = {nullptr,
            nullptr,
            Work.Shape,
            Work.Arguments,
            HasLayout ? Facts.BlockSize : Work.ArgumentBytes,
            Work.Attributes};
  auto Chosen = std::ranges::find_if(Entries, [&](const auto &Entry) {
    return Entry->admits(Work.Shape, Work.Arguments);
  });
  (*Chosen)->take(Result);
  return {};
}

static constexpr const char *OnlyGeneralChains =
    "only the general kernel can be chained here";

std::string LoadedKernel::explainEntry(const Dispatch &Work) const {
  if (!Work.Callee->tables().empty())
    return "no table shares an allocation with anything written";
  const EntryPoint *Plain = plainVariant();
  if (!Plain)
    return std::ranges::any_of(Facts.Variants, &VariantFacts::IsTooNew)
               ? "its variants need a newer Hipshot"
               : Facts.NoVariantReason;
  std::string Objection = Plain->explain(Work.Shape, Work.Arguments);
  return Objection.empty() ? OnlyGeneralChains : Objection;
}

std::string LoadedKernel::explainUnspecialised(const Dispatch &Work) const {
  if (Work.Callee->isSpecialised())
    return {};
  std::string Objection(Withheld);
  for (const auto &Entry : Entries) {
    if (!Entry->isSpecialised())
      continue;
    Objection = Entry->explain(Work.Shape, Work.Arguments);
    if (Objection.empty())
      return OnlyGeneralChains;
  }
  return Objection;
}

} // namespace hipshot
