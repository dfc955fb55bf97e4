// A CPU driver's compile time grows faster than a kernel's barriers, and faster
// still with the loops and branches around them. A kernel with very many keeps
// only one:
//
//   for (Next = 0;;) {
//     switch (Next) { case 0: ...; Next = 1; break; case 1: ... }
//     barrier();
//     if (Next == Finished)
//       return;
//   }
//
// By now every thread reaches the same barriers, so all agree on Next. Much of
// a compiler is quadratic in a function's size, so a long switch is also cut
// into parts, each a function.
#include "device/spirv/Outline.h"
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/support/SupportLibrary.h"
#include "device/spirv/abi/synchronization/Meeting.h"
#include "device/spirv/abi/synchronization/Spills.h"
#include "device/spirv/legalize/Builtins.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-spirv-fold-barriers"

STATISTIC(NumFolded, "Number of kernels left with one barrier");

namespace hipshot::spirv {

static constexpr StringLiteral BarrierName = "_Z7barrierj";
static constexpr size_t MostBarriersTimesLoops = 2048,
                        MostBarriersTimesBranches = 8192;
static cl::opt<unsigned>
    MostBarriers("hipshot-debug-most-barriers", cl::Hidden, cl::init(512),
                 cl::desc("Fold the barriers of a kernel that has more"));

/// PoCL would inline a smaller part again.
static cl::opt<unsigned>
    LeastPartSize("hipshot-debug-least-part-size", cl::Hidden, cl::init(6000),
                  cl::desc("The instructions in a part of a folded kernel"));
/// Next holds the number of a part above these bits, and of its case in them.
static constexpr unsigned CaseBits = 20;

namespace {

struct Part {
  SmallVector<BasicBlock *, 0> Blocks;
  size_t Size = 0;
};

class Folder {
public:
  explicit Folder(Function &Kernel)
      : Kernel(Kernel), Builder(Kernel.getContext()) {}

  void fold(ArrayRef<CallInst *> Barriers);

private:
  BasicBlock *createBlock(StringRef Name) {
    return BasicBlock::Create(Kernel.getContext(), Name, &Kernel);
  }
  Value *loadNext() { return Builder.CreateLoad(Builder.getInt32Ty(), Next); }
  void suspend(BasicBlock *Block, unsigned Number, BasicBlock *Then);
  SmallVector<Part, 0> formParts();
  void createLoop(MutableArrayRef<Part> Parts);

  Function &Kernel;
  IRBuilder<> Builder;
  Value *Next = nullptr;
  /// For the first block and each that follows a barrier, the one before it.
  DenseMap<BasicBlock *, BasicBlock *> Suspended;
};

} // namespace

static bool areTooMany(Function &Kernel, ArrayRef<CallInst *> Barriers) {
  const size_t Count = Barriers.size();
  if (Count > MostBarriers)
    return true;
  // Each barrier counts at most one loop and one branch.
  if (Count * Count <=
      std::min(MostBarriersTimesLoops, MostBarriersTimesBranches))
    return false;
  DominatorTree Dominators(Kernel);
  PostDominatorTree PostDominators(Kernel);
  LoopInfo Loops(Dominators);
  SmallPtrSet<const Loop *, 8> Around;
  SmallPtrSet<const BasicBlock *, 8> Skippable;
  for (CallInst *Barrier : Barriers) {
    BasicBlock *Block = Barrier->getParent();
    if (const Loop *L = Loops.getLoopFor(Block))
      Around.insert(L);
    if (DomTreeNode *Before = Dominators.getNode(Block)->getIDom();
        Before && !PostDominators.dominates(Block, Before->getBlock()))
      Skippable.insert(Block);
  }
  return Count * Around.size() > MostBarriersTimesLoops ||
         Count * Skippable.size() > MostBarriersTimesBranches;
}

/// PoCL inlines every function that asks for a thread's place in the grid.
static void hoistIndices(Function &Kernel) {
  DenseMap<std::pair<Value *, Value *>, Instruction *> Known;
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!calledPrimitive(I).contains("get_") ||
        !isSolitaryBuiltin(*Call->getCalledFunction()) ||
        Call->arg_size() != 1 || !isa<ConstantInt>(Call->getArgOperand(0)))
      continue;
    Instruction *&First =
        Known[{Call->getCalledOperand(), Call->getArgOperand(0)}];
    if (First) {
      Call->replaceAllUsesWith(First);
      Call->eraseFromParent();
    } else {
      First = Call;
      Call->moveBefore(Kernel.front().getTerminator()->getIterator());
    }
  }
}

void Folder::suspend(BasicBlock *Block, unsigned Number, BasicBlock *Then) {
  Block->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(Block);
  // As a phi, Next would have an entry for each barrier.
  Builder.CreateStore(Builder.getInt32(Number), Next, /*isVolatile=*/true);
  Builder.CreateBr(Then);
}

/// A thread goes from one part to another only at a barrier.
SmallVector<Part, 0> Folder::formParts() {
  EquivalenceClasses<BasicBlock *> Joined;
  for (BasicBlock &Block : drop_begin(Kernel)) {
    Joined.insert(&Block);
    for (BasicBlock *To : successors(&Block))
      if (!Suspended.contains(To))
        Joined.unionSets(&Block, To);
  }
  SmallVector<Part, 0> Parts;
  for (BasicBlock &Leader : drop_begin(Kernel)) {
    if (Joined.getLeaderValue(&Leader) != &Leader)
      continue;
    if (Parts.empty() || Parts.back().Size >= LeastPartSize)
      Parts.emplace_back();
    for (BasicBlock *Block : Joined.members(&Leader)) {
      Parts.back().Blocks.push_back(Block);
      Parts.back().Size += Block->size();
    }
  }
  return Parts;
}

void Folder::createLoop(MutableArrayRef<Part> Parts) {
  BasicBlock *Run = createBlock("run"), *Meet = createBlock("meet");
  BasicBlock *Leave = createBlock("leave");
  ReturnInst::Create(Kernel.getContext(), Leave);
  Builder.SetInsertPoint(Meet);
  callSupport(Builder, BarrierName, Builder.getVoidTy(),
              Builder.getInt32(LocalAndGlobalMemory));
  Builder.CreateCondBr(
      Builder.CreateICmpEQ(loadNext(), Builder.getInt32(Finished)), Leave, Run);
  Builder.SetInsertPoint(Run);
  SwitchInst *ToPart =
      Builder.CreateSwitch(Builder.CreateLShr(loadNext(), CaseBits), Meet);

  SmallVector<std::pair<BasicBlock *, unsigned>> Ends;
  for (auto [Index, Each] : enumerate(Parts)) {
    Builder.SetInsertPoint(createBlock("part"));
    SwitchInst *ToCase = Builder.CreateSwitch(loadNext(), Meet);
    for (BasicBlock *Block : Each.Blocks) {
      if (succ_empty(Block))
        Ends.push_back({Block, Finished});
      if (BasicBlock *Before = Suspended.lookup(Block)) {
        unsigned Number = Index << CaseBits | ToCase->getNumCases();
        ToCase->addCase(Builder.getInt32(Number), Block);
        Ends.push_back({Before, Number});
      }
    }
    ToPart->addCase(Builder.getInt32(Index), ToCase->getParent());
    Each.Blocks.insert(Each.Blocks.begin(), ToCase->getParent());
  }
  for (auto [Block, Number] : Ends)
    suspend(Block, Number, Block->isEntryBlock() ? Run : Meet);
}

void Folder::fold(ArrayRef<CallInst *> Barriers) {
  dropLifetimes(Kernel);
  BasicBlock *Start = &Kernel.front();
  Builder.SetInsertPoint(separateVariables(Kernel));
  Next = Builder.CreateAlloca(Builder.getInt32Ty(), nullptr, "next");
  Builder.CreateBr(Start);
  Suspended[Start] = nullptr;
  // A smaller kernel has only one part.
  if (Kernel.getInstructionCount() > LeastPartSize)
    hoistIndices(Kernel);
  // From the end, so that each split moves only a few instructions.
  for (CallInst *Barrier : reverse(Barriers)) {
    Barrier->getParent()->splitBasicBlock(Barrier, "resume");
    Suspended[Barrier->getParent()] = nullptr;
    Barrier->eraseFromParent();
  }
  for (auto &[Block, Before] : Suspended)
    Before = Block->getSinglePredecessor();

  Spills Values(Kernel);
  SmallVector<Part, 0> Parts = formParts();
  createLoop(Parts);
  Values.repairDominance();
  if (Parts.size() == 1)
    return;
  CodeExtractorAnalysisCache Cache(Kernel);
  for (const Part &Each : Parts)
    outlineBlocks(Each.Blocks, Cache);
}

void foldBarriers(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    EliminateUnreachableBlocks(*Kernel);
    SmallVector<CallInst *> Barriers;
    for (Instruction &I : instructions(*Kernel))
      if (calledPrimitive(I) == BarrierName)
        Barriers.push_back(cast<CallInst>(&I));
    if (!areTooMany(*Kernel, Barriers))
      continue;
    ++NumFolded;
    Folder(*Kernel).fold(Barriers);
  }
}

} // namespace hipshot::spirv

#undef DEBUG_TYPE
