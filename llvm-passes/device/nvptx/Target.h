#pragma once

#include "device/Target.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Function.h"

namespace hipshot::nvptx {

inline std::optional<Primitive> classify(const llvm::Function &Callee) {
  return llvm::StringSwitch<std::optional<Primitive>>(Callee.getName())
      .StartsWith("llvm.nvvm.barrier.cta.", Primitive::BlockBarrier)
      .StartsWith("llvm.nvvm.barrier0", Primitive::BlockBarrier)
      .Case("llvm.nvvm.bar.warp.sync", Primitive::BlockBarrier)
      .Case("llvm.nvvm.membar.cta", Primitive::BlockBarrier)
      .StartsWith("llvm.nvvm.membar.", Primitive::Fence)
      .StartsWith("llvm.nvvm.fence.", Primitive::Fence)
      .StartsWith("llvm.nvvm.griddepcontrol.", Primitive::Inert)
      .Case("llvm.nvvm.nanosleep", Primitive::Inert)
      .Cases({"vprintf", "__assertfail"}, Primitive::Report)
      .Default(std::nullopt);
}

// ptxas aligns a parameter's address in the constant bank, in which the block
// starts at a multiple of 16 only.
inline constexpr Target Description = {
    .Parameters = {{llvm::Attribute::ByVal, /*AddressSpace=*/0, 16}},
    .Marks = MarkEffect::Always,
    .Classify = classify};

} // namespace hipshot::nvptx
