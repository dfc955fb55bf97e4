// AMD's assembly that a kernel reaches is an error at its
// source line. Left alone, it would fail in the back end or in ptxas, whose
// lines are not the user's. A statement with no text only holds back the
// compiler, so it just loses its operands.

#include "device/nvptx/Passes.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;

static bool hasAmdConstraint(const InlineAsm &Assembly) {
  return any_of(Assembly.ParseConstraints(), [](const auto &Operand) {
    return any_of(Operand.Codes, [](StringRef Code) {
      return Code.size() == 1 && StringRef("vsaIJABC").contains(Code);
    });
  });
}

/// No instruction of PTX has such a name, and a label ends in a colon.
static bool hasAmdInstruction(const InlineAsm &Assembly) {
  static const Regex Instruction(
      "^[ \t]*(v|s|ds|flat|global|scratch|t?buffer|image)_[a-z0-9_]+([ \t]|$)",
      Regex::Newline);
  return Instruction.match(Assembly.getAsmString());
}

/// What an empty statement gives: each output is its matching input, if any.
static Value *unchangedOutputs(CallInst &Call, const InlineAsm &Assembly) {
  InlineAsm::ConstraintInfoVector Operands = Assembly.ParseConstraints();
  IRBuilder<> Builder(&Call);
  Value *Result = UndefValue::get(Call.getType());
  unsigned Field = 0;
  for (const InlineAsm::ConstraintInfo &Output : Operands) {
    if (Output.Type != InlineAsm::isOutput || Output.isIndirect)
      continue;
    if (Output.hasMatchingInput()) {
      Value *Input = Call.getArgOperand(
          count_if(ArrayRef(Operands).take_front(Output.MatchingInput),
                   [](const auto &Earlier) { return Earlier.hasArg(); }));
      Result = Call.getType()->isStructTy()
                   ? Builder.CreateInsertValue(Result, Input, Field)
                   : Input;
    }
    ++Field;
  }
  return Result;
}

static void refuseAssembly(CallInst &Call) {
  Call.getContext().diagnose(DiagnosticInfoInlineAsm(
      Call, "AMD's assembly cannot run on an NVIDIA GPU; guard it with "
            "#if defined(__AMDGCN__)"));
}

bool hipshot::nvptx::removeAmdAssembly(Module &M,
                                       ModuleAnalysisManager &Analyses) {
  // At -O0 nothing else has removed the functions that no kernel reaches.
  bool Changed = !GlobalDCEPass().run(M, Analyses).areAllPreserved();
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !Call->isInlineAsm())
        continue;
      const auto &Assembly = *cast<InlineAsm>(Call->getCalledOperand());
      if (!hasAmdConstraint(Assembly) && !hasAmdInstruction(Assembly))
        continue;
      if (!Assembly.getAsmString().trim().empty())
        refuseAssembly(*Call);
      if (!Call->getType()->isVoidTy())
        Call->replaceAllUsesWith(unchangedOutputs(*Call, Assembly));
      auto *Nothing = FunctionType::get(Type::getVoidTy(M.getContext()), false);
      IRBuilder<>(Call).CreateCall(
          InlineAsm::get(Nothing, "", "~{memory}", /*hasSideEffects=*/true));
      Call->eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}
