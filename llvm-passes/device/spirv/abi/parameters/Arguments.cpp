// Gives each thread its own copy of a by-value argument, unless the kernel only
// loads from it. The others are read in place from the argument block, which
// all threads share and which is aligned only to ParameterAlignment.
#include "device/spirv/abi/parameters/Arguments.h"
#include "device/spirv/abi/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-spirv-arguments"

STATISTIC(NumCopied, "Number of arguments copied for each thread");

namespace hipshot::spirv {

/// Returns false if the memory at Address may be written or its address seen.
static bool findReads(Value &Address, SmallVectorImpl<Instruction *> &Reads) {
  return all_of(Address.uses(), [&](Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(I))
      return findReads(*I, Reads);
    Reads.push_back(I);
    auto *Copy = dyn_cast<MemTransferInst>(I);
    return isa<LoadInst>(I) || (Copy && &U == &Copy->getRawSourceUse());
  });
}

static void lowerAlignment(Instruction &Read) {
  if (auto *Load = dyn_cast<LoadInst>(&Read))
    Load->setAlignment(std::min(Load->getAlign(), ParameterAlignment));
  else if (auto *Copy = cast<MemTransferInst>(&Read); Copy->getSourceAlign())
    Copy->setSourceAlignment(
        std::min(*Copy->getSourceAlign(), ParameterAlignment));
}

static void copy(Argument &Parameter, Type *Ty) {
  ++NumCopied;
  BasicBlock &Entry = Parameter.getParent()->getEntryBlock();
  IRBuilder<> Builder(&Entry, Entry.begin());
  AllocaInst *Local = Builder.CreateAlloca(Ty);
  Align Alignment = Parameter.getParamAlign().valueOrOne();
  Local->setAlignment(std::max(Local->getAlign(), Alignment));
  // A long copy becomes a loop, and no variable may be left behind it.
  Builder.SetInsertPoint(Entry.getFirstNonPHIOrDbgOrAlloca());
  Parameter.replaceAllUsesWith(
      Builder.CreateAddrSpaceCast(Local, Parameter.getType()));
  Builder.CreateMemCpy(Local, Local->getAlign(), &Parameter,
                       std::min(Alignment, ParameterAlignment),
                       Entry.getDataLayout().getTypeAllocSize(Ty));
}

void copyArgumentsUnlessOnlyRead(Function &Kernel) {
  for (Argument &Parameter : Kernel.args()) {
    Type *Ty = Parameter.getPointeeInMemoryValueType();
    if (!Ty)
      continue;
    if (SmallVector<Instruction *> Reads; findReads(Parameter, Reads))
      for (Instruction *Read : Reads)
        lowerAlignment(*Read);
    else
      copy(Parameter, Ty);
  }
}

void redirectReads(Value &From, Value &To) {
  for (Use &U : make_early_inc_range(From.uses())) {
    auto *I = cast<Instruction>(U.getUser());
    if (isa<LoadInst>(I)) {
      U.set(&To);
      continue;
    }
    IRBuilder<> Builder(I);
    if (auto *Copy = dyn_cast<MemTransferInst>(I))
      Builder.CreateMemCpy(Copy->getRawDest(), Copy->getDestAlign(), &To,
                           Copy->getSourceAlign(), Copy->getLength(),
                           Copy->isVolatile());
    else if (auto *Step = dyn_cast<GetElementPtrInst>(I))
      redirectReads(*I,
                    *Builder.CreateGEP(Step->getSourceElementType(), &To,
                                       SmallVector<Value *>(Step->indices()),
                                       "", Step->getNoWrapFlags()));
    else
      redirectReads(*I, To);
    I->eraseFromParent();
  }
}

void copyModifiedArguments(Module &M) {
  for (Function *Kernel : kernelsOf(M))
    copyArgumentsUnlessOnlyRead(*Kernel);
}

} // namespace hipshot::spirv

#undef DEBUG_TYPE
