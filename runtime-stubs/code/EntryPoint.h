// One of the functions through which a loaded kernel can be launched, with the
// guard that says for which launches. Thread-safe. Owned by its kernel.
#pragma once

#include "code/LaunchGuard.h"
#include "code/TableGuard.h"

namespace hipshot {

class LoadedKernel;

class EntryPoint {
public:
  /// A null Variant makes it the general one, which admits every launch that
  /// the kernel's own checks let through.
  EntryPoint(LoadedKernel &Owner, const VariantFacts *Variant);
  Status load(BackendModule &Module);

  LoadedKernel &kernel() const { return Owner; }
  BackendFunction &function() const { return *Function; }
  /// As the driver described it when it was loaded.
  const FunctionInfo &info() const { return Info; }
  bool isGeneral() const { return !Variant; }
  bool isSpecialised() const { return Assumed; }
  /// What it is specialised for, in words for the user.
  std::string_view description() const {
    return Variant ? Variant->Description : std::string_view();
  }
  std::span<const TableFacts> tables() const {
    return Variant ? Variant->Tables : std::span<const TableFacts>();
  }

  /// The answer holds while allocationEpoch() stays as it was before the call.
  bool admits(const LaunchShape &Shape, const void *Arguments) {
    return !Variant ||
           (hasRoomFor(Shape) && Shape.Grid.volume() <= MostBlocks &&
            (!Assumed || meets(*Assumed, Shape, Arguments)) &&
            (!Guard || Guard->admits(Arguments)));
  }
  /// The number of threads in every block that it admits, or 0 if that varies.
  uint64_t fixedBlockThreads() const {
    return Assumed ? uint64_t{Assumed->Block[0]} * Assumed->Block[1] *
                         Assumed->Block[2]
                   : 0;
  }
  /// Only while the kernel is being loaded.
  void limitGrid(uint64_t Blocks) { MostBlocks = Blocks; }
  bool hasGridLimit() const { return MostBlocks != UINT64_MAX; }
  /// Why it does not admit a launch, in words for the user. Empty if it does.
  std::string explain(const LaunchShape &Shape, const void *Arguments) const;
  /// Makes Work a launch of this entry point.
  void take(Dispatch &Work) {
    Work.Callee = this;
    Work.Entry = Function.get();
  }

  /// Whether the driver has ever taken a launch of it.
  std::atomic<bool> WasLaunched = false;

private:
  bool hasRoomFor(const LaunchShape &Shape) const {
    return Shape.Block.volume() <= uint64_t(Info.MaxBlockThreads);
  }

  LoadedKernel &Owner;
  const VariantFacts *Variant;
  /// Null unless it is specialised.
  const LaunchFacts *Assumed = nullptr;
  std::unique_ptr<BackendFunction> Function;
  FunctionInfo Info;
  uint64_t MostBlocks = UINT64_MAX;
  std::optional<TableGuard> Guard;
};

} // namespace hipshot
