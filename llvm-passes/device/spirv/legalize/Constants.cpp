// A constant expression in code becomes the instructions that compute it.
#include "device/spirv/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

static void expandOperands(Instruction &I) {
  auto *Phi = dyn_cast<PHINode>(&I);
  for (Use &Operand : I.operands()) {
    auto *Expression = dyn_cast<ConstantExpr>(Operand);
    if (!Expression)
      continue;
    Instruction *Computed = Expression->getAsInstruction();
    Computed->setDebugLoc(I.getDebugLoc());
    if (Phi) {
      BasicBlock *From = Phi->getIncomingBlock(Operand);
      Computed->insertBefore(From->getTerminator()->getIterator());
      Phi->setIncomingValueForBlock(From, Computed);
    } else {
      Computed->insertBefore(I.getIterator());
      Operand = Computed;
    }
    expandOperands(*Computed);
  }
}

void hipshot::spirv::expandConstants(Function &F) {
  for (Instruction &I : instructions(F))
    expandOperands(I);
}
