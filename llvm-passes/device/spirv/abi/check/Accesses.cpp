#include "device/spirv/abi/check/Accesses.h"
#include "abi/SpirvChecks.h"
#include "device/effects/Operations.h"
#include "device/spirv/Passes.h"
#include "device/spirv/abi/check/Roots.h"
#include "device/spirv/abi/support/SupportLibrary.h"
#include "device/spirv/abi/synchronization/Points.h"

#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace hipshot::spirv {

using checker::Access;

static constexpr uint64_t MayReadAnything =
    Access::MayReadUnwritten | Access::MayReadUnwrittenShared;

/// Whether Load only keeps a bit-field's neighbours while it is assigned.
static bool preservesBitFields(const LoadInst &Load) {
  return Load.hasOneUse() &&
         Load.user_back()->getName().starts_with("bf.clear");
}

/// A copy of a struct reads all of its fields, and some may not be set. So a
/// field counts only if the thread is sure to compute something with it.
static bool isSurelyUsed(const Instruction &Field,
                         const PostDominatorTree &Later) {
  SmallSetVector<const Instruction *, 8> Results;
  Results.insert(&Field);
  for (size_t Next = 0; Next != Results.size(); ++Next)
    for (const Use &U : Results[Next]->uses()) {
      const auto *User = cast<Instruction>(U.getUser());
      if (!Later.dominates(User->getParent(), Field.getParent()) ||
          (isa<SelectInst>(User) && U.getOperandNo() != 0))
        continue;
      if (User->isTerminator() || isa<GetElementPtrInst>(User))
        return true;
      if (!isa<PHINode>(User) && !User->mayWriteToMemory())
        Results.insert(User);
      else if (isa<BinaryOperator, CallInst>(Results[Next]) &&
               !Results[Next]->isBitwiseLogicOp())
        return true;
    }
  return false;
}

/// Whether Load is the first guess of a compare-and-swap, which a stale value
/// only makes try again.
static bool isGuess(const LoadInst &Load) {
  SmallSetVector<const Value *, 8> Copies;
  Copies.insert(&Load);
  for (size_t Next = 0; Next != Copies.size(); ++Next)
    for (const User *U : Copies[Next]->users())
      if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(U)) {
        if (Swap->getCompareOperand() == Copies[Next])
          return true;
      } else if (isa<PHINode, BitCastInst>(U)) {
        Copies.insert(U);
      }
  return false;
}

static bool usesEveryLane(const LoadInst &Load,
                          const PostDominatorTree &Later) {
  const auto *Vector = dyn_cast<FixedVectorType>(Load.getType());
  SmallPtrSet<const Value *, 4> Lanes;
  for (const User *U : Load.users())
    if (const auto *Lane = dyn_cast<ExtractElementInst>(U);
        Lane && isa<ConstantInt>(Lane->getIndexOperand()) &&
        isSurelyUsed(*Lane, Later))
      Lanes.insert(Lane->getIndexOperand());
  return Vector && Lanes.size() == Vector->getNumElements();
}

static uint64_t flagsOfLoad(const LoadInst &Load,
                            const PostDominatorTree &Later) {
  uint64_t Flags = Access::Reads;
  if (Load.isAtomic() || isGuess(Load))
    Flags |= Access::Atomic;
  const bool IsField = Load.hasMetadata(LLVMContext::MD_access_group);
  // A bit-field's storage may reach into bytes that no field has set.
  if (IsField || !Load.getType()->isSingleValueType() ||
      (Load.getType()->isVectorTy() && !usesEveryLane(Load, Later)) ||
      Load.getName().starts_with("bf.load"))
    Flags |= Access::Whole;
  if ((IsField && !isSurelyUsed(Load, Later)) || preservesBitFields(Load))
    Flags |= MayReadAnything;
  return Flags;
}

static bool fitsWord(Type *Ty) {
  return Ty->isPointerTy() || ((Ty->isIntegerTy() || Ty->isFloatingPointTy()) &&
                               Ty->getPrimitiveSizeInBits() <= 64);
}

/// Whether Copy fills what is left of a struct whose fields went to registers,
/// which may be nothing but padding.
static bool copiesRemainder(const MemTransferInst &Copy) {
  return getUnderlyingObject(Copy.getRawDest())->getName().contains(".sroa.");
}

static void addUses(Instruction &I, const PostDominatorTree &Later,
                    SmallVectorImpl<MemoryUse> &Uses) {
  auto SizeOf = [&](Type *Ty) {
    return ConstantInt::get(Type::getInt64Ty(I.getContext()),
                            I.getDataLayout().getTypeStoreSize(Ty));
  };
  constexpr uint64_t Updates = Access::Reads | Access::Writes | Access::Atomic;
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Uses.push_back({&I, Load->getPointerOperand(), SizeOf(I.getType()),
                    Load->getAlign(), flagsOfLoad(*Load, Later)});
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Value *Stored = Store->getValueOperand();
    const uint64_t Gives = fitsWord(Stored->getType()) ? Access::GivesValue
                           : Stored->getType()->isVectorTy()
                               ? Access::GivesSource
                               : 0UL;
    Uses.push_back(
        {&I, Store->getPointerOperand(), SizeOf(Stored->getType()),
         Store->getAlign(),
         Access::Writes | (I.isAtomic() ? Access::Atomic : 0UL) | Gives,
         Gives ? Stored : nullptr});
  } else if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    const bool OnlyStores =
        Update->getOperation() == AtomicRMWInst::Xchg && I.use_empty();
    Uses.push_back({&I, Update->getPointerOperand(), SizeOf(I.getType()),
                    Update->getAlign(),
                    OnlyStores ? Updates & ~Access::Reads : Updates});
  } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Uses.push_back({&I, Swap->getPointerOperand(),
                    SizeOf(Swap->getNewValOperand()->getType()),
                    Swap->getAlign(), Updates});
  } else if (auto *Copy = dyn_cast<MemTransferInst>(&I)) {
    Uses.push_back({&I, Copy->getRawSource(), Copy->getLength(),
                    Copy->getSourceAlign().valueOrOne(),
                    Access::Reads | Access::Whole |
                        (copiesRemainder(*Copy) ? MayReadAnything : 0)});
    // A by-value parameter is read in place, and its address is not to be had.
    const auto *Parameter = dyn_cast<Argument>(
        getUnderlyingObject(Copy->getRawSource(), /*MaxLookup=*/0));
    const bool IsKnown = !Parameter || !Parameter->hasByValAttr();
    Uses.push_back(
        {&I, Copy->getRawDest(), Copy->getLength(),
         Copy->getDestAlign().valueOrOne(),
         Access::Writes | (IsKnown ? Access::GivesSource : Access::MayRace),
         IsKnown ? Copy->getRawSource() : nullptr});
  } else if (auto *Fill = dyn_cast<MemSetInst>(&I)) {
    Uses.push_back({&I, Fill->getRawDest(), Fill->getLength(),
                    Fill->getDestAlign().valueOrOne(),
                    Access::Writes | Access::GivesValue, Fill->getValue()});
  }
}

/// Code from a unit without checks, in which the optimiser has moved accesses.
static bool wasOptimized(const Instruction &I) {
  const DILocation *Where = I.getDebugLoc().get();
  return !Where || Where->getScope()->getSubprogram()->isOptimized();
}

/// A library reads what nothing wrote on purpose, and drops it later: a merge
/// fetches one key too many, and a scan the sums of tiles before the first.
static bool mayBeDropped(const Instruction &Read,
                         const PostDominatorTree &Later) {
  return isa<MemTransferInst>(Read) ||
         (isa<LoadInst>(Read) && !isSurelyUsed(Read, Later));
}

/// The arm of the branches just after Load outside which its value is not used,
/// or Load's own block. Nothing is written, and no barrier passed, on the way.
static BasicBlock *findUsingArm(LoadInst &Load, const DominatorTree &Earlier) {
  auto Intervenes = [](Instruction &I) {
    // The primitives write nothing that a kernel reads.
    if (!isPoint(I))
      return isa<MemIntrinsic>(I) ||
             (I.mayWriteToMemory() && calledPrimitive(I).empty());
    return !isWarpPoint(classifyPoint(I)) ||
           cast<CallInst>(I).hasFnAttr(WrittenAttribute);
  };
  auto HoldsEveryUse = [&](BasicBlock *Arm) {
    BasicBlock *Branch = Arm->getSinglePredecessor();
    return Branch && all_of(Load.uses(), [&](const Use &U) {
             return Earlier.dominates(BasicBlockEdge(Branch, Arm), U);
           });
  };
  for (Instruction *From = &Load;;) {
    BasicBlock *Block = From->getParent();
    const auto Arm = find_if(successors(Block), HoldsEveryUse);
    if (Arm == succ_end(Block) ||
        std::any_of(From->getIterator(), Block->end(), Intervenes))
      return Block;
    From = &Arm->front();
  }
}

/// All threads may read a value that only some go on to use, as when it is a
/// call's argument. For the others it cannot race, and need not be set. So only
/// its address is checked, and a copy of the read in their arm has the rest.
static void deferSharedReads(Function &F, SmallVectorImpl<MemoryUse> &Uses) {
  const DominatorTree Earlier(F);
  for (size_t Index : seq(Uses.size())) {
    MemoryUse Deferred = Uses[Index];
    auto *Load = dyn_cast<LoadInst>(Deferred.At);
    if (!Load || !Load->isSimple() || Load->use_empty() ||
        !Earlier.isReachableFromEntry(Load->getParent()) ||
        rootOf(Deferred.Pointer)->getType()->getPointerAddressSpace() !=
            SharedSpace)
      continue;
    BasicBlock *Arm = findUsingArm(*Load, Earlier);
    if (Arm == Load->getParent())
      continue;
    Uses[Index].Flags |= MayReadAnything | Access::MayRace;
    Deferred.At = Load->clone();
    Deferred.At->insertBefore(Arm->getFirstInsertionPt());
    Uses.push_back(Deferred);
  }
}

SmallVector<MemoryUse, 0> findMemoryUses(Function &F, Sites &Table) {
  SmallVector<MemoryUse, 0> Uses;
  const PostDominatorTree Later(F);
  for (Instruction &I : instructions(F))
    addUses(I, Later, Uses);
  for (MemoryUse &Each : Uses) {
    const bool IsAsWritten = !wasOptimized(*Each.At);
    if (!IsAsWritten || !(Table.kinds() & checker::Uninitialised))
      Each.Flags |= MayReadAnything;
    if (!IsAsWritten || !(Table.kinds() & (checker::Races | checker::Lockstep)))
      Each.Flags |= Access::MayRace;
    if (Table.isInLibrary(*Each.At) && mayBeDropped(*Each.At, Later))
      Each.Flags |= MayReadAnything;
  }
  deferSharedReads(F, Uses);
  return Uses;
}

SmallVector<Instruction *> findWaits(Function &F) {
  const LoopInfo Loops{DominatorTree(F)};
  const bool HasFence = any_of(instructions(F), IsaPred<FenceInst>);
  auto Polls = [&](Instruction &I) {
    for (Loop *L = Loops.getLoopFor(I.getParent()); L; L = L->getParentLoop())
      if (polls(I, *L) && decidesBranch(I, *L) &&
          none_of(L->blocks(), holdsBlockPoint))
        return true;
    return false;
  };
  SmallVector<Instruction *> Waits;
  for (Instruction &I : instructions(F))
    if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I) && !I.use_empty() &&
        (I.isAtomic() || I.isVolatile()) &&
        ((HasFence && I.isAtomic()) || acquiredOrdering(I) != Ordering::None ||
         Polls(I)))
      Waits.push_back(&I);
  return Waits;
}

} // namespace hipshot::spirv
