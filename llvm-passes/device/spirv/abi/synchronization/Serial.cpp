// In each turn of a tree reduction ever fewer threads work, yet a CPU driver
// visits all of them at each barrier. Such a loop gets a second form for CPUs,
// in which the first thread does the work of all:
//
//   for (S = ...) {                  barrier();
//     barrier();                     if (Thread == 0)
//     if (Thread < S)         =>       for (S = ...)
//       work(Thread);                    for (T = 0; T < min(S, Threads); ++T)
//   }                                      work(T);
//                                    barrier();
//
// The work may know its thread only by its index, and leave only memory behind.
#include "device/CopyBlocks.h"
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/support/SupportLibrary.h"
#include "device/spirv/abi/synchronization/Divergence.h"
#include "device/spirv/abi/synchronization/Points.h"
#include "device/spirv/legalize/Builtins.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-spirv-serial"

STATISTIC(NumSerial, "Number of loops given a serial form");

namespace hipshot::spirv {

static constexpr StringLiteral ThreadIndexName = "_Z12get_local_idj";

namespace {

/// What the threads below a bound do.
struct Work {
  BasicBlock *Guard, *First, *Join;
  Value *Bound;
  SmallSetVector<BasicBlock *, 4> Blocks;
  /// The outside values that it needs for each thread, each after its operands.
  SmallSetVector<Instruction *, 8> Inputs;
};

struct Reduction {
  Loop *Turns;
  SmallVector<Work, 1> Steps;
  /// Any variable in shared memory.
  Value *Shared = nullptr;
};

} // namespace

static bool isThreadIndex(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  return Call && calledPrimitive(*Call) == ThreadIndexName &&
         PatternMatch::match(Call->getArgOperand(0), PatternMatch::m_Zero());
}

static bool equalsThreadIndex(Value *V) {
  using namespace PatternMatch;
  Value *Inner = nullptr;
  if (match(V, m_And(m_Value(Inner), m_SpecificInt(UINT32_MAX))) ||
      match(V,
            m_CombineOr(m_ZExtOrSExt(m_Value(Inner)), m_Trunc(m_Value(Inner)))))
    return V->getType()->getScalarSizeInBits() >= 16 &&
           equalsThreadIndex(Inner);
  return isThreadIndex(V);
}

static bool isRepeatable(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return !I.mayReadOrWriteMemory() && !isa<AllocaInst>(I);
  const Function *Callee = Call->getCalledFunction();
  // Any other index would be the first thread's.
  return Callee && Call->doesNotAccessMemory() &&
         (Callee->isIntrinsic() || isSolitaryBuiltin(*Callee)) &&
         (isThreadIndex(Call) || isUniformCall(*Call));
}

static bool isPlainBarrier(const Instruction &I) {
  return is_contained({Point::Barrier, Point::WarpBarrier}, classifyPoint(I));
}

static bool addInput(Work &Step, Value *V, const Divergence &Threads) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Step.Blocks.contains(I->getParent()) || !Threads.isDivergent(*I) ||
      Step.Inputs.contains(I))
    return true;
  return !isa<PHINode>(I) && isRepeatable(*I) &&
         all_of(I->operand_values(),
                [&](Value *Each) { return addInput(Step, Each, Threads); }) &&
         Step.Inputs.insert(I);
}

static std::optional<Work> findWork(BasicBlock &Guard,
                                    const Divergence &Threads) {
  using namespace PatternMatch;
  Work Step{&Guard, nullptr, nullptr, nullptr, {}, {}};
  CmpPredicate Matched;
  Value *Index = nullptr;
  if (!match(Guard.getTerminator(),
             m_Br(m_ICmp(Matched, m_Value(Index), m_Value(Step.Bound)),
                  Step.First, Step.Join)))
    return std::nullopt;
  CmpInst::Predicate Test = Matched;
  if (!equalsThreadIndex(Index)) {
    std::swap(Index, Step.Bound);
    Test = CmpInst::getSwappedPredicate(Test);
  }
  if (ICmpInst::isGE(Test))
    std::swap(Step.First, Step.Join);
  auto *Bound = dyn_cast<Instruction>(Step.Bound);
  Step.Blocks.insert_range(Threads.regionOf(Guard));
  if (!equalsThreadIndex(Index) || (Bound && Threads.isDivergent(*Bound)) ||
      !(ICmpInst::isLT(Test) || ICmpInst::isGE(Test)) ||
      Step.Blocks.contains(Step.Join) || !Step.Blocks.contains(Step.First) ||
      isa<PHINode>(Step.Join->front()))
    return std::nullopt;

  auto CanBeDoneByAnother = [&](Instruction &I) {
    return (isRepeatable(I) || (isa<LoadInst, StoreInst>(I) && !I.isAtomic() &&
                                !I.isVolatile())) &&
           all_of(I.operand_values(),
                  [&](Value *Each) { return addInput(Step, Each, Threads); });
  };
  for (BasicBlock *Block : Step.Blocks)
    if (!all_of(*Block, CanBeDoneByAnother) ||
        any_of(predecessors(Block), [&](BasicBlock *From) {
          return From != &Guard && !Step.Blocks.contains(From);
        }))
      return std::nullopt;
  return Step;
}

static std::optional<Reduction> findReduction(Loop &L,
                                              const Divergence &Threads) {
  if (!L.getLoopPredecessor() || !L.getExitBlock() || !L.getExitingBlock() ||
      Threads.isPartial(*L.getHeader()))
    return std::nullopt;
  Reduction Found{&L, {}};
  for (BasicBlock *Block : L.blocks()) {
    for (Instruction &I : *Block) {
      if (any_of(I.users(),
                 [&](User *U) { return !L.contains(cast<Instruction>(U)); }) ||
          !(Threads.isPartial(*Block) || isRepeatable(I) || isPlainBarrier(I)))
        return std::nullopt;
      if (Value *Address = getLoadStorePointerOperand(&I))
        if (auto *G = dyn_cast<GlobalVariable>(getUnderlyingObject(Address));
            G && G->getAddressSpace() == SharedSpace)
          Found.Shared = G;
    }
    if (Threads.isPartial(*Block) ||
        !Threads.isDivergent(*Block->getTerminator()))
      continue;
    std::optional<Work> Step = findWork(*Block, Threads);
    if (!Step)
      return std::nullopt;
    Found.Steps.push_back(std::move(*Step));
  }
  return Found.Shared ? std::optional(std::move(Found)) : std::nullopt;
}

static Value *callIndex(IRBuilder<> &B, StringRef Name, unsigned Axis) {
  CallInst *Call = callSupport(B, Name, B.getInt64Ty(), B.getInt32(Axis));
  Call->setDoesNotAccessMemory();
  return Call;
}

static Value *blockSize(IRBuilder<> &B, unsigned Axis) {
  return callIndex(B, "_Z14get_local_sizej", Axis);
}

/// The guard now tests the first thread's index, so the bound is positive.
static void repeatForEachThread(Work &Step) {
  Function &Kernel = *Step.Guard->getParent();
  IRBuilder<> B(Step.Guard->getTerminator());
  Value *Count = B.CreateBinaryIntrinsic(
      Intrinsic::umin, Step.Bound,
      B.CreateZExtOrTrunc(blockSize(B, 0), Step.Bound->getType()));
  Count = B.CreateZExtOrTrunc(Count, B.getInt64Ty());

  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "thread", &Kernel));
  BasicBlock *Header = B.GetInsertBlock();
  PHINode *Thread = B.CreatePHI(B.getInt64Ty(), 2);
  ValueToValueMapTy Own;
  for (Instruction *Input : Step.Inputs)
    Own[Input] = isThreadIndex(Input) ? Thread : B.Insert(Input->clone());
  B.CreateBr(Step.First);
  Step.Guard->getTerminator()->replaceSuccessorWith(Step.First, Header);
  Step.First->replacePhiUsesWith(Step.Guard, Header);

  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "next.thread", &Kernel));
  Value *Next = B.CreateAdd(Thread, B.getInt64(1));
  B.CreateCondBr(B.CreateICmpULT(Next, Count), Header, Step.Join);
  Thread->addIncoming(B.getInt64(0), Step.Guard);
  Thread->addIncoming(Next, B.GetInsertBlock());
  Step.Blocks.insert(Header);
  for (BasicBlock *Block : Step.Blocks) {
    Block->getTerminator()->replaceSuccessorWith(Step.Join, B.GetInsertBlock());
    for (Instruction &I : *Block)
      if (isThreadIndex(&I))
        Own[&I] = Thread;
  }
  remapInstructionsInBlocks(Step.Blocks.getArrayRef(), Own);
}

/// A GPU's shared memory has small addresses of its own. Either form is right
/// on any device.
static Value *suitsSerialForm(IRBuilder<> &B, Value *Shared) {
  Value *IsCpu = B.CreateICmpUGT(B.CreatePtrToInt(Shared, B.getInt64Ty()),
                                 B.getInt64(UINT32_MAX));
  Value *Rows = blockSize(B, 1);
  Rows = B.CreateMul(Rows, blockSize(B, 2));
  return B.CreateAnd(IsCpu, B.CreateICmpEQ(Rows, B.getInt64(1)));
}

static void addSerialForm(Reduction &Found) {
  Loop &L = *Found.Turns;
  Function &Kernel = *L.getHeader()->getParent();
  BasicBlock *Choice = SplitEdge(L.getLoopPredecessor(), L.getHeader());
  BasicBlock *Exiting = L.getExitingBlock();
  BasicBlock *Exit = SplitBlockPredecessors(L.getExitBlock(), Exiting, ".both");
  ValueToValueMapTy Parallel;
  SmallVector<BasicBlock *> Copies = copyBlocks(L.getBlocks(), Parallel);

  auto *Start = BasicBlock::Create(Kernel.getContext(), "serial", &Kernel);
  auto *End = BasicBlock::Create(Kernel.getContext(), "served", &Kernel);
  Choice->getTerminator()->eraseFromParent();
  IRBuilder<> B(Choice);
  B.CreateCondBr(suitsSerialForm(B, Found.Shared), Start, Copies.front());
  B.SetInsertPoint(Start);
  callSupport(B, "__hipshot_barrier", B.getVoidTy());
  B.CreateCondBr(B.CreateIsNull(callIndex(B, ThreadIndexName, 0)),
                 L.getHeader(), End);
  L.getHeader()->replacePhiUsesWith(Choice, Start);
  Exiting->getTerminator()->replaceSuccessorWith(Exit, End);
  B.SetInsertPoint(End);
  callSupport(B, "__hipshot_barrier", B.getVoidTy());
  // One thread usually writes the result. Vectorised, that would be a scatter
  // for every few threads, which costs more than the whole reduction.
  B.CreateLoad(B.getInt8Ty(), Found.Shared, /*isVolatile=*/true);
  B.CreateBr(Exit);

  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : make_early_inc_range(*Block))
      if (isPlainBarrier(I))
        I.eraseFromParent();
  for_each(Found.Steps, repeatForEachThread);
}

void addSerialForms(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    settlePoints(*Kernel);
    LoopInfo Loops{DominatorTree(*Kernel)};
    SmallVector<Loop *> Candidates = Loops.getLoopsInPreorder();
    erase_if(Candidates, [](Loop *L) {
      return !L->isInnermost() || none_of(L->blocks(), holdsBlockPoint);
    });
    if (Candidates.empty())
      continue;
    Divergence Threads(*Kernel);
    SmallVector<Reduction, 0> Reductions;
    for (Loop *L : Candidates)
      if (std::optional<Reduction> Found = findReduction(*L, Threads))
        Reductions.push_back(std::move(*Found));
    NumSerial += Reductions.size();
    for_each(Reductions, addSerialForm);
  }
}

} // namespace hipshot::spirv

#undef DEBUG_TYPE
