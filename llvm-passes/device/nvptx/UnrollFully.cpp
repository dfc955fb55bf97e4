// A private array stays in registers, and an element of a constant one is an
// operand, only if the index is a constant. So a loop with a known count that
// indexes such an array is unrolled whole, far past LLVM's limit on size. AMD's
// back end and nvcc both do that, and kernels are written to rely on it.

#include "device/nvptx/Loops.h"
#include "device/nvptx/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;
using namespace hipshot::nvptx;

#define DEBUG_TYPE "hipshot-unroll-fully"

STATISTIC(NumUnrolledFully, "Number of loops unrolled whole");

/// In instructions: for any loop, and for one that indexes such an array.
static constexpr uint64_t PlainBudget = 450, ArrayBudget = 3000;
/// Half of a thread's registers.
static constexpr uint64_t MaxArrayBytes = 512;
/// For a loop that may end sooner, in which each copy keeps its test.
static constexpr unsigned MaxUncertainTurns = 8;
/// A loop whose count an outer loop gives is known only in the next round.
static constexpr unsigned MaxRounds = 3;
static constexpr unsigned MaxIndexDepth = 8;

static bool gainsFromConstantIndex(const Value *Address) {
  // Unlike the plain form, this follows a pointer that the loop advances.
  const Value *Object = getUnderlyingObjectAggressive(Address);
  if (const auto *Local = dyn_cast<AllocaInst>(Object)) {
    auto Bytes = Local->getAllocationSize(Local->getDataLayout());
    return Bytes && *Bytes <= MaxArrayBytes;
  }
  const auto *Variable = dyn_cast<GlobalVariable>(Object);
  return Variable &&
         (Variable->isConstant() ||
          Variable->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_CONST);
}

/// Whether V is made of constants, constant tables and counters that start at
/// a constant.
static bool foldsWhenUnrolled(const Value *V, const LoopInfo &Loops,
                              unsigned Depth = 0) {
  if (isa<Constant, AllocaInst>(V))
    return true;
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxIndexDepth)
    return false;
  auto Folds = [&](const Value *Operand) {
    return foldsWhenUnrolled(Operand, Loops, Depth + 1);
  };
  if (const auto *Counter = dyn_cast<PHINode>(I)) {
    const Loop *Owner = Loops.getLoopFor(I->getParent());
    BasicBlock *Entry, *Latch;
    if (!Loops.isLoopHeader(I->getParent()) ||
        !Owner->getIncomingAndBackEdge(Entry, Latch))
      return false;
    const auto *Next = dyn_cast<User>(Counter->getIncomingValueForBlock(Latch));
    return isa_and_present<BinaryOperator, GetElementPtrInst>(Next) &&
           Next->getOperand(0) == Counter &&
           all_of(drop_begin(Next->operand_values()), IsaPred<Constant>) &&
           Folds(Counter->getIncomingValueForBlock(Entry));
  }
  if (const auto *Load = dyn_cast<LoadInst>(I)) {
    const auto *Table = dyn_cast<GlobalVariable>(
        getUnderlyingObject(Load->getPointerOperand()));
    return Table && Table->isConstant() && Table->hasDefinitiveInitializer() &&
           Folds(Load->getPointerOperand());
  }
  return isa<BinaryOperator, CastInst, CmpInst, GetElementPtrInst, SelectInst>(
             I) &&
         all_of(I->operand_values(), Folds);
}

static bool indexesSmallArray(const Loop &L, const LoopInfo &Loops) {
  return any_of(L.blocks(), [&](const BasicBlock *Block) {
    return any_of(*Block, [&](const Instruction &I) {
      const Value *Address = getLoadStorePointerOperand(&I);
      return Address && !L.isLoopInvariant(Address) &&
             gainsFromConstantIndex(Address) &&
             foldsWhenUnrolled(Address, Loops);
    });
  });
}

static bool unrollFittingLoops(Function &F, FunctionAnalysisManager &Analyses) {
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  bool Changed = false;
  SmallVector<Loop *, 4> OutermostFirst = Loops.getLoopsInPreorder();
  for (Loop *L : reverse(OutermostFirst)) {
    unsigned Turns = Evolution.getSmallConstantTripCount(L);
    bool IsExact = Turns != 0;
    if (unsigned Limit = Evolution.getSmallConstantMaxTripCount(L);
        !IsExact && Limit <= MaxUncertainTurns)
      Turns = Limit;
    std::optional<unsigned> Size =
        Turns ? unrollableSize(*L, Analyses) : std::nullopt;
    if (!Size)
      continue;
    uint64_t Total = uint64_t(*Size) * Turns;
    bool Fits = (IsExact && Total <= PlainBudget && L->isInnermost()) ||
                (Total <= (IsExact ? ArrayBudget : PlainBudget) &&
                 indexesSmallArray(*L, Loops));
    UnrollLoopOptions Whole{};
    Whole.Count = Turns;
    if (Fits && unroll(*L, Whole, Analyses)) {
      ++NumUnrolledFully;
      Changed = true;
    }
  }
  return Changed;
}

bool hipshot::nvptx::unrollFully(Module &M, ModuleAnalysisManager &Outer) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  auto &Analyses =
      Outer.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  FunctionPassManager Simplify;
  Simplify.addPass(SimplifyCFGPass());
  Simplify.addPass(InstCombinePass());
  Simplify.addPass(SROAPass(SROAOptions::ModifyCFG));
  Simplify.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  Simplify.addPass(InstCombinePass());
  for (Function &F : M) {
    for (unsigned Round = 0; Round < MaxRounds && prepareLoops(F, Analyses) &&
                             unrollFittingLoops(F, Analyses);
         ++Round) {
      Analyses.invalidate(F, PreservedAnalyses::none());
      Simplify.run(F, Analyses);
    }
  }
  return true;
}

#undef DEBUG_TYPE
