#include "device/specialize/Assumptions.h"

#include "KernelLayout.h"
#include "device/specialize/Gain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-specialize"

/// A variant must save this many instructions, and this share of them.
static constexpr double LeastSaving = 4, LeastShare = 0.03;
static constexpr double LeastProfiledSaving = 1, LeastProfiledShare = 0.005;
/// Enough whatever the share, since the turns of nested loops are only guessed.
static constexpr double AmpleProfiledSaving = 16;
/// Bounds what a launch pays for the guard.
static constexpr size_t MaxCheckedArguments = 32;

LaunchPattern Assumptions::toPattern(size_t BlockSize) const {
  LaunchPattern Pattern(BlockSize);
  Pattern.Grid = Guard.Grid;
  Pattern.Block = Guard.Block;
  for (const ArgumentBits &Bits : Guard.Arguments)
    Pattern.set(Bits);
  return Pattern;
}

bool Assumptions::covers(const LaunchFacts &Other) const {
  auto Allows = [](uint32_t Own, uint32_t Given) {
    return Own == 0 || Own == Given;
  };
  return llvm::equal(Guard.Grid, Other.Grid, Allows) &&
         llvm::equal(Guard.Block, Other.Block, Allows) &&
         all_of(Guard.Arguments, [&](const ArgumentBits &Bits) {
           return is_contained(Other.Arguments, Bits);
         });
}

static std::string describeShape(StringRef What, Extents Size) {
  return What.str() + " " +
         join(
             map_range(Size,
                       [](uint32_t Each) { return Each ? utostr(Each) : "?"; }),
             "x");
}

static std::string describeValue(const Value &Input, const Constant &Known) {
  SmallString<32> Text;
  if (const auto *Real = dyn_cast<ConstantFP>(&Known))
    Real->getValueAPF().toString(Text, /*FormatPrecision=*/6);
  else if (isa<ICmpInst>(Input))
    Text = "null";
  else if (const auto *Number = dyn_cast<ConstantInt>(&Known))
    Number->getValue().toString(Text, 10, Number->getBitWidth() >= 32);
  else
    Text = "a constant";
  return Text.c_str();
}

static std::string nameAt(uint32_t Offset, const KernelLayout &Layout,
                          ArrayRef<ArgumentName> Names) {
  for (const ArgumentName &Scalar : Names)
    if (Scalar.Offset == Offset)
      return Scalar.Name;
  for (const PointerLayout &Pointer : Layout.Pointers)
    if (Pointer.Offset == Offset)
      return Pointer.Name;
  return "byte " + utostr(Offset);
}

std::optional<Assumptions>
hipshot::chooseAssumptions(Function &Kernel, const LaunchPattern &Pattern,
                           bool IsProfiled, ArrayRef<ArgumentName> Names,
                           FunctionAnalysisManager &Analyses) {
  KnownInputs Inputs = findKnownInputs(Kernel, Pattern);
  Gain Saved = estimateGain(Kernel, Inputs, Analyses);
  LLVM_DEBUG(
      dbgs() << formatv("{0} costs {1}; constants save {2}, alignment {3}\n",
                        Kernel.getName(), Saved.Cost, Saved.ByConstants,
                        Saved.ByAlignment));
  double Needed = IsProfiled
                      ? std::clamp(LeastProfiledShare * Saved.Cost,
                                   LeastProfiledSaving, AmpleProfiledSaving)
                      : std::max(LeastSaving, LeastShare * Saved.Cost);
  if (Saved.ByConstants + Saved.ByAlignment < Needed)
    return std::nullopt;

  Assumptions Chosen;
  Chosen.OnlyAligned = Saved.ByConstants < Needed;
  // The block's shape seldom changes, and bounds every thread's index.
  Chosen.Guard.Block = Pattern.Block;
  std::map<std::pair<uint32_t, uint32_t>, std::pair<ArgumentBits, std::string>>
      Checked;
  auto Check = [&](const ArgumentBits &Bits, std::string Text) {
    if (Checked.size() < MaxCheckedArguments)
      Checked.insert({{Bits.Offset, Bits.Size}, {Bits, std::move(Text)}});
  };
  for (auto &[Pointer, Offset] : Inputs.AlignedPointers)
    if (Saved.Useful.contains(Pointer))
      Check(alignedPointerBits(Offset), " aligned");
  for (auto &[Input, Known] : Inputs.Constants) {
    if (!Saved.Useful.contains(Input))
      continue;
    if (Known.Read)
      Known.Read->extentIn(Chosen.Guard) = Known.Read->extentIn(Pattern);
    else
      Check(Known.Bits, " = " + describeValue(*Input, *Known.Value));
    // With its sizes fixed, a problem keeps its grid.
    if (IsProfiled && !Known.Read)
      Chosen.Guard.Grid = Pattern.Grid;
  }

  SmallVector<std::string> Parts;
  if (Chosen.Guard.Block != Extents())
    Parts.push_back(describeShape("block", Chosen.Guard.Block));
  if (Chosen.Guard.Grid != Extents())
    Parts.push_back(describeShape("grid", Chosen.Guard.Grid));
  KernelLayout Layout = getLayout(Kernel);
  for (const auto &[Bits, Text] : make_second_range(Checked)) {
    Chosen.Guard.Arguments.push_back(Bits);
    Parts.push_back(nameAt(Bits.Offset, Layout, Names) + Text);
  }
  Chosen.Description = join(Parts, ", ");
  return Chosen;
}

#undef DEBUG_TYPE
