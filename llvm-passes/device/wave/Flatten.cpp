#include "device/wave/Flatten.h"

#include "device/Target.h"
#include "device/wave/Model.h"
#include "device/wave/SharedAccesses.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;
using namespace hipshot::wave;

/// A function with no trait is inlined only to show what it does with its
/// arguments, which a large one seldom repays.
static constexpr unsigned MaxHelperSize = 500, MaxWrapperSize = 16;
static constexpr unsigned MaxCopySize = 200'000, MaxTreeSize = 1'000'000;

static unsigned ownTraits(const Instruction &I) {
  unsigned Own =
      (any_of(I.operand_values(), namesSharedMemory) ? NamesShared : 0U) |
      (I.isVolatile() ? UsesVolatile : 0U) | (I.isAtomic() ? UsesAtomics : 0U);
  Role::Kinds Kind = roleOf(I).Kind;
  if (Kind == Role::Maskless)
    return Own | VotesOrShuffles;
  return Own | (Kind >= Role::BlockBarrier ? Synchronizes : 0U);
}

Flattener::Flattener(Module &M, FunctionAnalysisManager &Analyses)
    : Analyses(Analyses) {
  SmallVector<CallBase *> Calls;
  for (Function &F : M) {
    if (!F.isDeclaration() && !F.hasKernelCallingConv() && F.hasAddressTaken())
      AddressTaken.push_back(&F);
    for (Instruction &I : instructions(F)) {
      Traits[&F] |= ownTraits(I);
      if (auto *Call = dyn_cast<CallBase>(&I))
        Calls.push_back(Call);
    }
  }
  // Clang emits most callees after their callers.
  for (bool Grew = true; std::exchange(Grew, false);) {
    auto Add = [&](unsigned &To, unsigned More) {
      Grew |= (More & ~To) != 0;
      To |= More;
    };
    for (Function *F : AddressTaken)
      Add(IndirectTraits, traitsOf(*F));
    for (CallBase *Call : reverse(Calls))
      Add(Traits[Call->getFunction()], traitsOf(*Call));
  }
}

Flattener::~Flattener() {
  for (Function *Copy : Copies) {
    Analyses.clear(*Copy, Copy->getName());
    Copy->eraseFromParent();
  }
}

unsigned Flattener::traitsOf(const CallBase &Call) const {
  if (const Function *Callee = Call.getCalledFunction())
    return traitsOf(*Callee);
  return Call.isInlineAsm() ? 0 : IndirectTraits;
}

SmallVector<Function *> Flattener::calleesOf(const CallBase &Call) const {
  Function *Callee = Call.getCalledFunction();
  if (!Callee && !Call.isInlineAsm())
    return AddressTaken;
  if (!Callee || Callee->isDeclaration() || roleOf(Call).Kind != Role::None)
    return {};
  return {Callee};
}

uint64_t Flattener::sizeOfCallTree(Function &F) {
  if (auto [Entry, IsNew] = TreeSizes.try_emplace(&F); !IsNew)
    return Entry->second;
  uint64_t Size = F.getInstructionCount();
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->getCalledFunction())
      Size = SaturatingAdd(Size, sizeOfCallTree(*Call->getCalledFunction()));
  return TreeSizes[&F] = Size;
}

bool Flattener::isTooLargeForMeetings(Function &F) {
  // One that synchronises is inlined anyway.
  return findTarget(*F.getParent())->Waves->InlinesMeetings &&
         !(traitsOf(F) & (VotesOrShuffles | Synchronizes)) &&
         sizeOfCallTree(F) > MaxTreeSize;
}

template <class Pass> void Flattener::run(Pass &&Transform, Function &Copy) {
  Analyses.invalidate(Copy, Transform.run(Copy, Analyses));
}

Function *Flattener::flatBodyOf(Function &F) {
  if (auto [Entry, IsNew] = FlatBodies.try_emplace(&F); !IsNew)
    return Entry->second;
  if (F.isVarArg() || F.isInterposable() || !isInlineViable(F).isSuccess() ||
      isTooLargeForMeetings(F))
    return nullptr;
  Function *Body = &copy(F);
  return FlatBodies[&F] = Body;
}

bool Flattener::isWorthInlining(const CallBase &Call) {
  Function *Callee = Call.getCalledFunction();
  if (!Callee || calleesOf(Call).empty())
    return false;
  if (traitsOf(*Callee) != 0)
    return true;
  // Math on values says nothing about addresses, but a wrapper such as floorf
  // hides that lanes agree on its result.
  if (Callee->getReturnType()->isFPOrFPVectorTy() &&
      none_of(Callee->getFunctionType()->params(),
              std::mem_fn(&Type::isPointerTy)) &&
      Callee->getInstructionCount() > MaxWrapperSize)
    return false;
  if (Callee->hasFnAttribute(Attribute::NoInline) && !Callee->hasOptNone())
    return false;
  Function *Body = flatBodyOf(*Callee);
  return Body && Body->getInstructionCount() <= MaxHelperSize;
}

bool Flattener::inlineCalls(Function &Copy, ArrayRef<CallBase *> Calls) {
  unsigned Size = Copy.getInstructionCount();
  bool Changed = false;
  // From the end, so that each split moves only a few instructions.
  for (CallBase *Call : reverse(Calls)) {
    Function *Callee = Call->getCalledFunction();
    Function *Body =
        Callee && !calleesOf(*Call).empty() ? flatBodyOf(*Callee) : nullptr;
    if (!Body || Size + Body->getInstructionCount() > MaxCopySize)
      continue;
    Call->setCalledFunction(Body);
    if (InlineFunctionInfo Info; InlineFunction(*Call, Info).isSuccess()) {
      Size += Body->getInstructionCount();
      Changed = true;
    } else {
      Call->setCalledFunction(Callee);
    }
  }
  if (Changed) {
    removeUnreachableBlocks(Copy);
    Analyses.invalidate(Copy, PreservedAnalyses::none());
    run(SROAPass(SROAOptions::PreserveCFG), Copy);
    run(InstSimplifyPass(), Copy);
  }
  return Changed;
}

Function &Flattener::copy(Function &F) {
  ValueToValueMapTy Unused;
  Function &Copy = *Copies.emplace_back(CloneFunction(&F, Unused));
  removeUnreachableBlocks(Copy);
  // Constant arguments then prune the callees as they are inlined.
  run(SROAPass(SROAOptions::PreserveCFG), Copy);
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(Copy))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && isWorthInlining(*Call))
      Calls.push_back(Call);
  inlineCalls(Copy, Calls);
  return Copy;
}

void Flattener::normalizeLoops(Function &Copy) {
  removeUnreachableBlocks(Copy);
  Analyses.invalidate(Copy, PreservedAnalyses::none());
  if (ReversePostOrderTraversal<Function *> Order(&Copy);
      containsIrreducibleCFG<BasicBlock *>(
          Order, Analyses.getResult<LoopAnalysis>(Copy))) {
    run(LowerSwitchPass(), Copy);
    run(FixIrreduciblePass(), Copy);
  }
  // LLVM would make two loops of one that has two latches.
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(Copy);
  for (Loop *L : Loops.getLoopsInPreorder()) {
    SmallVector<BasicBlock *> Latches;
    L->getLoopLatches(Latches);
    SplitBlockPredecessors(L->getHeader(), Latches, ".latch",
                           &Analyses.getResult<DominatorTreeAnalysis>(Copy),
                           &Loops);
  }
  Analyses.invalidate(Copy, PreservedAnalyses::none());
  DominatorTree Dominators(Copy);
  LoopInfo Nest(Dominators);
  for (Loop *L : Nest.getLoopsInPreorder()) {
    if (!L->getLoopPreheader())
      InsertPreheaderForLoop(L, &Dominators, &Nest, nullptr, false);
    formDedicatedExitBlocks(L, &Dominators, &Nest, nullptr, false);
  }
  run(LCSSAPass(), Copy);
}
