#pragma once

#include "device/Target.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

namespace hipshot::amdgpu {

inline std::optional<CallKind> classify(const llvm::Function &Callee) {
  using namespace llvm::Intrinsic;
  switch (Callee.getIntrinsicID()) {
  case amdgcn_dispatch_ptr:
  case amdgcn_implicitarg_ptr:
  case amdgcn_queue_ptr:
    return CallKind::LaunchData;
  case amdgcn_s_barrier:
  case amdgcn_s_waitcnt:
  case amdgcn_wave_barrier:
    return CallKind::BlockBarrier;
  case amdgcn_iglp_opt:
  case amdgcn_s_memrealtime:
  case amdgcn_s_memtime:
  case amdgcn_s_setprio:
  case amdgcn_s_sleep:
  case amdgcn_sched_barrier:
  case amdgcn_sched_group_barrier:
    return CallKind::Inert;
  default:
    return std::nullopt;
  }
}

inline bool hasMathInstruction(const llvm::CallBase &Call) {
  namespace Intrinsic = llvm::Intrinsic;
  return !Call.getType()->getScalarType()->isDoubleTy() &&
         llvm::is_contained({Intrinsic::cos, Intrinsic::exp, Intrinsic::exp10,
                             Intrinsic::exp2, Intrinsic::log, Intrinsic::log10,
                             Intrinsic::log2, Intrinsic::pow, Intrinsic::sin},
                            Call.getIntrinsicID());
}

inline constexpr unsigned KernelArgumentSpace = 4;

inline constexpr Target Description = {
    .Parameters = {{llvm::Attribute::ByRef, KernelArgumentSpace, UINT32_MAX}},
    .Marks = MarkEffect::AfterWrites,
    .Classify = classify,
    .HasMathInstruction = hasMathInstruction};

} // namespace hipshot::amdgpu
