// LLVM merges the loads on the two sides of a branch into one, from a chosen
// address. If one side reads shared memory and the other does not, that is a
// generic load, which is slower than either. Such a load gets its branch back.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-split-loads"

STATISTIC(NumSplit, "Number of generic loads split in two");

static bool isInSharedMemory(const Value *Address) {
  return getUnderlyingObject(Address)->getType()->getPointerAddressSpace() ==
         NVPTXAS::ADDRESS_SPACE_SHARED;
}

/// The condition on which the address is in shared memory, or is not.
static Value *spaceCondition(Value *Address) {
  while (auto *Offset = dyn_cast<GetElementPtrInst>(Address))
    Address = Offset->getPointerOperand();
  auto *Choice = dyn_cast<SelectInst>(Address);
  return Choice && isInSharedMemory(Choice->getTrueValue()) !=
                       isInSharedMemory(Choice->getFalseValue())
             ? Choice->getCondition()
             : nullptr;
}

/// V where Condition is known to be as Holds says.
static Value *specialise(IRBuilder<> &Builder, Value *V, Value *Condition,
                         bool Holds) {
  if (auto *Choice = dyn_cast<SelectInst>(V);
      Choice && Choice->getCondition() == Condition)
    return Holds ? Choice->getTrueValue() : Choice->getFalseValue();
  if (!isa<GetElementPtrInst>(V))
    return V;
  Instruction *Copy = cast<Instruction>(V)->clone();
  for (Use &Operand : Copy->operands())
    Operand = specialise(Builder, Operand, Condition, Holds);
  return Builder.Insert(Copy);
}

static void split(LoadInst &Load, Value *Condition) {
  ++NumSplit;
  Instruction *Then, *Else;
  SplitBlockAndInsertIfThenElse(Condition, Load.getIterator(), &Then, &Else);
  auto *Loaded = PHINode::Create(Load.getType(), 2);
  for (Instruction *End : {Then, Else}) {
    IRBuilder<> Builder(End);
    Instruction *Copy = Load.clone();
    Copy->setOperand(0, specialise(Builder, Load.getPointerOperand(), Condition,
                                   End == Then));
    Loaded->addIncoming(Builder.Insert(Copy), End->getParent());
  }
  ReplaceInstWithInst(&Load, Loaded);
}

/// Whether the branches that chose the address still end just before Load.
static bool followsItsBranches(LoadInst &Load) {
  auto *Address = dyn_cast<PHINode>(Load.getPointerOperand());
  BasicBlock *Block = Load.getParent();
  return Address && Address->getParent() == Block &&
         any_of(Address->incoming_values(), isInSharedMemory) &&
         !all_of(Address->incoming_values(), isInSharedMemory) &&
         all_of(Address->blocks(),
                [](BasicBlock *Side) {
                  return Side->getSingleSuccessor() != nullptr;
                }) &&
         none_of(make_range(Block->begin(), Load.getIterator()),
                 [](Instruction &I) { return I.mayHaveSideEffects(); });
}

static void moveIntoBranches(LoadInst &Load) {
  ++NumSplit;
  auto *Address = cast<PHINode>(Load.getPointerOperand());
  auto *Loaded = PHINode::Create(Load.getType(), Address->getNumOperands(), "",
                                 Address->getIterator());
  for (auto [Side, Chosen] :
       zip(Address->blocks(), Address->incoming_values())) {
    Instruction *Copy = Load.clone();
    Copy->setOperand(0, Chosen);
    Copy->insertBefore(Side->getTerminator()->getIterator());
    Loaded->addIncoming(Copy, Side);
  }
  Load.replaceAllUsesWith(Loaded);
  Load.eraseFromParent();
}

bool hipshot::nvptx::splitGenericLoads(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  SmallVector<LoadInst *> Loads;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple())
        Loads.push_back(Load);
  bool Changed = false;
  for (LoadInst *Load : Loads) {
    if (Value *Condition = spaceCondition(Load->getPointerOperand()))
      split(*Load, Condition);
    else if (followsItsBranches(*Load))
      moveIntoBranches(*Load);
    else
      continue;
    Changed = true;
  }
  return Changed;
}

#undef DEBUG_TYPE
