// SPIR-V wants each block after its dominators, and one phi entry for each
// predecessor. Drivers that run a block's threads in a loop also need every
// path to end in a return.
#include "device/spirv/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

void hipshot::spirv::normalizeControlFlow(Function &F) {
  for (BasicBlock &Block : F) {
    ConstantFoldTerminator(&Block);
    Type *Result = F.getReturnType();
    if (isa<UnreachableInst>(Block.getTerminator()))
      ReplaceInstWithInst(
          Block.getTerminator(),
          ReturnInst::Create(
              F.getContext(),
              Result->isVoidTy() ? nullptr : Constant::getNullValue(Result)));
  }
  EliminateUnreachableBlocks(F);
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    if (Block != &F.back())
      Block->moveAfter(&F.back());
}
