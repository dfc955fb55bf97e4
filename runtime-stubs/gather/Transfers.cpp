#include "gather/Transfers.h"

#include "trace/Trace.h"

namespace hipshot::gather {

Transfers::Transfers(Device &On) : On(On) {
  KernelFacts &Own = Facts.Kernels.emplace_back();
  Own.Name = TransferKernelName;
  Own.BlockSize = sizeof(TransferArguments);
  Own.Pointers = {{.Offset = offsetof(TransferArguments, To), .Written = true},
                  {.Offset = offsetof(TransferArguments, From), .Read = true}};
  Own.UnknownReads = Own.UnknownWrites = Own.Observable = false;
  // A program may set a flag so, to tell a kernel that earlier work is done.
  Own.Signals = true;
  Own.WaitsAtEntry = On.traits().Chains;
  Own.NonCoherentLoads = false;
  Own.LoopFree = true;
}

void Transfers::load() {
  // A trace shows each fill and copy as what it is.
  if (WasTried || !On.traits().Gathers || !On.settings().MayGather ||
      !On.settings().MayGatherTransfers || Trace::active() ||
      !On.mayLoadAhead() || WasTried.exchange(true))
    return;
  std::string_view Image = On.backend().transferImage();
  if (Image.empty() || !On.backend().loadModule(Image, Facts, Module).ok())
    return;
  Kernel = std::make_unique<LoadedKernel>(
      On, Facts.Kernels.front(), /*HasLayout=*/true, std::vector<void *>());
  if (Kernel->findEntries(*Module).ok())
    Entry = &Kernel->general();
}

void Transfers::release(Device &) {
  Entry = nullptr;
  Kernel.reset();
  Module.reset();
  WasTried = false;
}

/// Not a variable, which may be read through a cache of constants.
bool Transfers::isOwn(const void *Address) const {
  const Extent Block = place(reinterpret_cast<uintptr_t>(Address)).Inside;
  return Block.Keeper == &On && Block.Kind == MemoryKind::Device;
}

std::optional<Dispatch> Transfers::divide(size_t Bytes,
                                          TransferArguments &Arguments) const {
  // Beyond this the work takes longer than starting it does.
  constexpr uint64_t BlockThreads = 256, MostBlocks = 1024;
  const uintptr_t Bits = reinterpret_cast<uintptr_t>(Arguments.To) |
                         reinterpret_cast<uintptr_t>(Arguments.From) | Bytes;
  Arguments.UnitBytes = Bits % 16 == 0 ? 16 : Bits % 4 == 0 ? 4 : 1;
  const uint64_t Count = Arguments.Count = Bytes / Arguments.UnitBytes;
  EntryPoint *Loaded = Entry.load(std::memory_order_acquire);
  if (!Loaded || Count > BlockThreads * MostBlocks)
    return std::nullopt;
  Dispatch Result;
  Loaded->take(Result);
  Result.Shape.Grid.X = (Count + BlockThreads - 1) / BlockThreads;
  Result.Shape.Block.X = std::min(Count, BlockThreads);
  Result.Arguments = &Arguments;
  Result.ArgumentBytes = sizeof Arguments;
  return Result;
}

std::optional<Dispatch>
Transfers::toLaunch(const Fill &Work, TransferArguments &Arguments) const {
  // The driver refuses elements that are not aligned.
  if (Work.Height != 1 || !isOwn(Work.To) ||
      reinterpret_cast<uintptr_t>(Work.To) % Work.ElementSize != 0)
    return std::nullopt;
  const uint32_t Mask = UINT32_MAX >> (32 - 8 * Work.ElementSize);
  Arguments = {.To = Work.To,
               .Pattern = (Work.Value & Mask) * (UINT32_MAX / Mask)};
  return divide(Work.Width, Arguments);
}

std::optional<Dispatch>
Transfers::toLaunch(const Copy &Work, TransferArguments &Arguments) const {
  const auto To = reinterpret_cast<uintptr_t>(Work.To),
             From = reinterpret_cast<uintptr_t>(Work.From);
  const bool Overlaps = std::max(To, From) - std::min(To, From) < Work.Width;
  if (Work.Height != 1 || Work.Depth != 1 || Overlaps || !isOwn(Work.To) ||
      !isOwn(Work.From))
    return std::nullopt;
  Arguments = {.To = Work.To, .From = Work.From};
  return divide(Work.Width, Arguments);
}

} // namespace hipshot::gather
