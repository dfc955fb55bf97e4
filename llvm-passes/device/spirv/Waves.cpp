// A meeting is a warp barrier. Lanes reconverge later, in the state machine,
// which needs the loops as the source wrote them. So each loop in which lanes
// may part and then wait gets anchors: calls that the optimiser can neither
// copy nor merge.
#include "device/spirv/Target.h"
#include "device/spirv/abi/support/SupportLibrary.h"
#include "device/spirv/abi/synchronization/Points.h"
#include "device/wave/Branches.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace hipshot;
using wave::Role;

static constexpr StringLiteral BlockSizeName = "_Z14get_local_sizej";

Role spirv::waveRoleOf(const CallBase &Call) {
  Role Result;
  Result.Kind =
      StringSwitch<Role::Kinds>(Call.getCalledOperand()->getName())
          .Case("_Z12get_local_idj", Role::ThreadIndex)
          .Case(BlockSizeName, Role::BlockSize)
          .Cases({"_Z12get_group_idj", "_Z14get_num_groupsj"}, Role::BlockValue)
          .Case("_ZN9__hipshot6target9laneIndexEv", Role::LaneIndex)
          .Default(Role::None);
  if (Result.Kind == Role::ThreadIndex || Result.Kind == Role::BlockSize)
    if (auto *Axis = dyn_cast<ConstantInt>(Call.getArgOperand(0)))
      Result.Axis = Axis->getLimitedValue(Role::UnknownAxis);
  if (Point Kind = classifyPoint(Call); Kind != Point::None) {
    Result.Kind = isWarpPoint(Kind) ? Role::Maskless : Role::BlockBarrier;
    Result.OrdersMemory = true;
  }
  return Result;
}

Value *spirv::readBlockWidth(IRBuilderBase &Builder) {
  CallInst *Call = callSupport(Builder, BlockSizeName, Builder.getInt64Ty(),
                               Builder.getInt32(0));
  Call->getCalledFunction()->setDoesNotAccessMemory();
  Call->getCalledFunction()->setDoesNotThrow();
  return Call;
}

static CallInst *callTogether(Instruction &Before, StringRef Name) {
  IRBuilder<> Builder(&Before);
  CallInst *Call = spirv::callSupport(Builder, Name, Builder.getVoidTy());
  Call->getCalledFunction()->setConvergent();
  Call->getCalledFunction()->setDoesNotThrow();
  return Call;
}

/// Whether the split does no more than a select would.
static bool onlyChoosesValues(const wave::Split &Parting,
                              const LoopInfo &Loops) {
  Loop *Around = Loops.getLoopFor(Parting.Branch);
  auto StaysInTurn = [&](BasicBlock *Block) {
    return all_of(successors(Block), [&](BasicBlock *To) {
      return Loops.getLoopFor(To) == Around && To != Around->getHeader();
    });
  };
  return StaysInTurn(Parting.Branch) &&
         all_of(Parting.Region, [&](BasicBlock *Block) {
           return StaysInTurn(Block) && none_of(*Block, [](Instruction &I) {
                    return I.mayReadOrWriteMemory() || isa<CallBase>(I);
                  });
         });
}

static bool needsAnchors(const Loop &L, const wave::Branches &Flow) {
  return any_of(L.blocks(),
                [&](BasicBlock *Block) {
                  const wave::Split *Parting = Flow.splitAt(Block);
                  return Parting && !onlyChoosesValues(*Parting, Flow.Loops);
                }) &&
         any_of(L.blocks(), [](BasicBlock *Block) {
           return any_of(*Block, [](Instruction &I) {
             return wave::roleOf(I).Kind == Role::Maskless;
           });
         });
}

/// If the optimiser saw which paths leave the loop, it would move them out of
/// it, or unroll it. Lanes that leave would then run after later turns.
static void hideExits(Loop &L) {
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *Block : Exiting) {
    IRBuilder<> Builder(Block->getTerminator());
    Use &Condition = Block->getTerminator()->getOperandUse(0);
    if (Condition->getType()->getScalarSizeInBits() > 64)
      continue;
    Type *Wide = Builder.getInt64Ty();
    CallInst *Hidden = spirv::callSupport(Builder, spirv::HiddenName, Wide,
                                          Builder.CreateZExt(Condition, Wide));
    Function *Callee = Hidden->getCalledFunction();
    Callee->setDoesNotThrow();
    Callee->setOnlyAccessesInaccessibleMemory();
    Callee->setCannotDuplicate();
    Condition = Builder.CreateTrunc(Hidden, Condition->getType());
  }
  // A pragma that asks for unrolling would now give a warning.
  L.setLoopID(nullptr);
}

bool spirv::applyLockstep(Function &, const wave::Branches &Flow,
                          wave::Plan &Wanted) {
  bool Changed = false;
  auto Meet = [&](Instruction *Before) {
    callTogether(*Before, "__hipshot_warp_barrier");
    Changed = true;
  };
  for (Instruction *Before : Wanted.Meetings)
    if (!Wanted.NoWaiting.contains(Before))
      Meet(Before);
  // A thread now stops part of the way, and one that polls must let it go on.
  if (Changed)
    for_each(Wanted.Polls, Meet);

  for (Loop *L : Flow.Loops.getLoopsInPreorder()) {
    if (!needsAnchors(*L, Flow) || !wave::reconverges())
      continue;
    for (Instruction *Before : {&*L->getHeader()->getFirstNonPHIIt(),
                                L->getLoopLatch()->getTerminator()})
      callTogether(*Before, AnchorName)
          ->getCalledFunction()
          ->setOnlyAccessesInaccessibleMemory();
    if (Flow.losesLanes(*L))
      hideExits(*L);
    Changed = true;
  }
  return Changed;
}
