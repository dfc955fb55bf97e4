#pragma once

#include "device/Target.h"
#include "device/wave/Model.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"

namespace hipshot::nvptx {

/// 90 for sm_90 and sm_90a, and 0 if F names no processor.
inline unsigned processorNumber(const llvm::Function &F) {
  llvm::StringRef Name = F.getFnAttribute("target-cpu").getValueAsString();
  unsigned Number = 0;
  if (Name.consume_front("sm_"))
    Name.consumeInteger(10, Number);
  return Number;
}

inline std::optional<CallKind> classify(const llvm::Function &Callee) {
  return llvm::StringSwitch<std::optional<CallKind>>(Callee.getName())
      .StartsWith("llvm.nvvm.barrier.cta.", CallKind::BlockBarrier)
      .StartsWith("llvm.nvvm.barrier0", CallKind::BlockBarrier)
      .Case("llvm.nvvm.bar.warp.sync", CallKind::BlockBarrier)
      .Case("llvm.nvvm.membar.cta", CallKind::BlockBarrier)
      .StartsWith("llvm.nvvm.membar.", CallKind::Fence)
      .StartsWith("llvm.nvvm.fence.", CallKind::Fence)
      .StartsWith("llvm.nvvm.griddepcontrol.", CallKind::Inert)
      .Case("llvm.nvvm.nanosleep", CallKind::Inert)
      .Cases({"vprintf", "__assertfail"}, CallKind::Report)
      .Default(std::nullopt);
}

/// libdevice's math holds such assembly. PTX puts every address in brackets.
inline bool touchesOnlyRegisters(llvm::StringRef Assembly) {
  return !Assembly.contains('[') && !Assembly.contains("call");
}

inline bool onlyFetches(llvm::StringRef Assembly) {
  auto [First, Rest] = Assembly.trim().split(';');
  return Rest.empty() &&
         (First.starts_with("tex.") || First.starts_with("tld4.") ||
          First.starts_with("suld."));
}

inline bool hasMathInstruction(const llvm::CallBase &Call) {
  if (Call.getType()->getScalarType()->isDoubleTy())
    return false;
  switch (Call.getIntrinsicID()) {
  case llvm::Intrinsic::cos:
  case llvm::Intrinsic::sin:
  case llvm::Intrinsic::tanh:
    return Call.hasApproxFunc();
  default:
    return Call.getIntrinsicID() == llvm::Intrinsic::exp2;
  }
}

wave::Role waveRoleOf(const llvm::CallBase &Call);
bool applyLockstep(llvm::Function &F, const wave::Branches &Flow,
                   wave::Plan &Wanted);
llvm::Value *readBlockWidth(llvm::IRBuilderBase &Builder);
inline constexpr wave::Model Waves = {waveRoleOf, applyLockstep,
                                      readBlockWidth};

void schedulePasses(Schedule &Passes);

// ptxas aligns a parameter's address in the constant bank, in which the block
// starts at a multiple of 16 only.
inline constexpr Target Description = {
    .Parameters = {{llvm::Attribute::ByVal, /*AddressSpace=*/0, 16}},
    .Marks = MarkEffect::Always,
    .Classify = classify,
    .TouchesOnlyRegisters = touchesOnlyRegisters,
    .OnlyFetches = onlyFetches,
    .HasMathInstruction = hasMathInstruction,
    .Waves = &Waves,
    .SchedulePasses = schedulePasses};

} // namespace hipshot::nvptx
