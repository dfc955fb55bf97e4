#pragma once

#include "device/Target.h"
#include "device/spirv/Pipeline.h"
#include "device/wave/Model.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Function.h"

namespace hipshot::spirv {

inline std::optional<CallKind> classify(const llvm::Function &Callee) {
  return llvm::StringSwitch<std::optional<CallKind>>(Callee.getName())
      .StartsWith("__hipshot_barrier", CallKind::BlockBarrier)
      .Case("__hipshot_warp_barrier", CallKind::BlockBarrier)
      .Cases({"__hipshot_shuffle", "__hipshot_ballot", "__hipshot_clock"},
             CallKind::Inert)
      .Cases({"printf", "__hipshot_assert_fail"}, CallKind::Report)
      .Default(std::nullopt);
}

wave::Role waveRoleOf(const llvm::CallBase &Call);
bool applyLockstep(llvm::Function &F, const wave::Branches &Flow,
                   wave::Plan &Wanted);
llvm::Value *readBlockWidth(llvm::IRBuilderBase &Builder);
inline constexpr wave::Model Waves = {waveRoleOf, applyLockstep, readBlockWidth,
                                      /*InlinesMeetings=*/true};

inline constexpr Target Description = {.Parameters = std::nullopt,
                                       .Marks = MarkEffect::OnParameters,
                                       .Classify = classify,
                                       .Waves = &Waves,
                                       .NameLaterPasses = registerSpirvPasses};

} // namespace hipshot::spirv
