// Arithmetic that only one side of a branch needs is done on that side, so that
// the threads which go the other way skip it. LLVM's own sinking is switched
// off, since it also moves work that needs more registers to wait than its
// results do. Here work moves only if it needs few more.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-sink-work"

STATISTIC(NumSunk, "Number of instructions moved behind a branch");

/// ptxas predicates less than this, and then nothing is skipped.
static constexpr unsigned MinWork = 8;
/// How many more values may have to wait across the branch.
static constexpr unsigned SpareRegisters = 2;

using Work = SetVector<Instruction *>;

static bool loadsConstantMemory(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  return Load && Load->isSimple() &&
         getUnderlyingObject(Load->getPointerOperand())
                 ->getType()
                 ->getPointerAddressSpace() == NVPTXAS::ADDRESS_SPACE_CONST;
}

static bool isNeededOnlyFrom(const Instruction &I, const BasicBlock &Side,
                             const Work &Moving,
                             const DominatorTree &Dominators) {
  return !I.use_empty() && all_of(I.uses(), [&](const Use &Each) {
    auto *User = cast<Instruction>(Each.getUser());
    const auto *Phi = dyn_cast<PHINode>(User);
    return Moving.contains(User) ||
           Dominators.dominates(&Side, Phi ? Phi->getIncomingBlock(Each)
                                           : User->getParent());
  });
}

/// Each instruction comes before those that it uses.
static Work workOnlyFor(BasicBlock &Side, const DominatorTree &Dominators) {
  Work Found;
  for (Instruction &I : reverse(*Side.getSinglePredecessor()))
    if ((hipshot::nvptx::canMoveDown(I) || loadsConstantMemory(I)) &&
        isNeededOnlyFrom(I, Side, Found, Dominators))
      Found.insert(&I);
  return Found;
}

static bool paysToMove(const Work &Moving) {
  SmallPtrSet<const Value *, 8> Inputs;
  unsigned Results = 0;
  for (Instruction *I : Moving) {
    for (Value *Operand : I->operand_values())
      if (auto *Input = dyn_cast<Instruction>(Operand);
          Input && !Moving.contains(Input))
        Inputs.insert(Input);
    Results += any_of(I->users(), [&](const User *Each) {
      return cast<Instruction>(Each)->getParent() != I->getParent();
    });
  }
  return Moving.size() >= MinWork && Inputs.size() <= Results + SpareRegisters;
}

static bool sinkWorkOf(Function &F, const DominatorTree &Dominators) {
  bool Changed = false;
  // From the top, so that work passes one branch after another.
  for (BasicBlock *Side : ReversePostOrderTraversal<Function *>(&F)) {
    BasicBlock *Before = Side->getSinglePredecessor();
    if (!Before || Before->getTerminator()->getNumSuccessors() != 2)
      continue;
    Work Moving = workOnlyFor(*Side, Dominators);
    if (!paysToMove(Moving))
      continue;
    for (Instruction *I : Moving)
      I->moveBefore(Side->getFirstInsertionPt());
    NumSunk += Moving.size();
    Changed = true;
  }
  return Changed;
}

bool hipshot::nvptx::sinkWork(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  bool Changed = false;
  for (Function &F : M)
    if (!F.isDeclaration() && !F.hasOptNone())
      Changed |= sinkWorkOf(F, DominatorTree(F));
  return Changed;
}

#undef DEBUG_TYPE
