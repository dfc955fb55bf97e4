// NVIDIA's lanes run independently, and `activemask` names only those that
// happen to be together. So the lanes that lockstep would bring to a block are
// computed, by a vote wherever they may part on the way there. Shuffles, votes
// and meetings then wait for just those lanes.

#include "device/nvptx/LaneMasks.h"
#include "device/nvptx/Target.h"
#include "device/wave/Stalls.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace hipshot;
using wave::Role;

static bool isActiveMask(const Value *V) {
  const auto *Call = dyn_cast<CallBase>(V);
  return Call && Call->getIntrinsicID() == Intrinsic::nvvm_activemask;
}

/// The operand that names the lanes of a warp operation, or null.
static const Use *membersOf(const CallBase &Call) {
  StringRef Name = Call.getCalledOperand()->getName();
  if (!Name.consume_front("llvm.nvvm.") || !Name.contains(".sync"))
    return nullptr;
  if (Name.starts_with("redux."))
    return &Call.getArgOperandUse(1);
  return is_contained<StringRef>({"shfl", "vote", "match", "bar"},
                                 Name.split('.').first)
             ? &Call.getArgOperandUse(0)
             : nullptr;
}

Role nvptx::waveRoleOf(const CallBase &Call) {
  if (const auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return {Assembly->getAsmString().contains(".sync") ? Role::Rendezvous
                                                       : Role::None};
  if (isActiveMask(&Call))
    return {Role::Maskless};
  if (const Use *Members = membersOf(Call)) {
    const auto *Fixed = dyn_cast<ConstantInt>(Members->get());
    return {Fixed ? Role::Rendezvous : Role::Masked, Role::UnknownAxis,
            Call.getIntrinsicID() == Intrinsic::nvvm_bar_warp_sync &&
                (isActiveMask(*Members) || (Fixed && Fixed->isMinusOne()))};
  }

  StringRef Name = Call.getCalledOperand()->getName();
  if (Name.starts_with("llvm.nvvm.barrier.cta.") ||
      Name.starts_with("llvm.nvvm.barrier0"))
    return {Role::BlockBarrier, Role::UnknownAxis, true};
  if (!Name.consume_front("llvm.nvvm.read.ptx.sreg."))
    return {};
  auto [Register, Axis] = Name.split('.');
  if ((Register == "tid" || Register == "ntid") && Axis != "w")
    return {Register == "tid" ? Role::ThreadIndex : Role::BlockSize,
            unsigned(Axis[0] - 'x')};
  return {StringSwitch<Role::Kinds>(Register)
              .Cases({"ctaid", "nctaid"}, Role::BlockValue)
              .Case("laneid", Role::LaneIndex)
              .Default(Role::None)};
}

Value *nvptx::readBlockWidth(IRBuilderBase &Builder) {
  return Builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_ntid_x, {});
}

/// The blocks in which some lanes may be held until the others have returned.
static SmallPtrSet<BasicBlock *, 8> findHolds(const wave::Branches &Flow) {
  SmallPtrSet<BasicBlock *, 8> Holds;
  for (BasicBlock *Block : Flow.order())
    if (Flow.depthOf(Block) != 0 && any_of(*Block, [](Instruction &I) {
          Role::Kinds Kind = wave::roleOf(I).Kind;
          return Kind == Role::BlockBarrier || Kind == Role::Rendezvous;
        }))
      Holds.insert(Block);
  return Holds;
}

/// Those others must not wait for them at a join.
static void passHolds(const wave::Branches &Flow,
                      const SmallPtrSetImpl<BasicBlock *> &Holds,
                      wave::Plan &Wanted) {
  SmallVector<const Instruction *> Joins;
  for (const wave::Split &Each : Flow.splits())
    for (auto [Join, After] : Each.Joins)
      if (any_of(Each.Region.getArrayRef().take_front(After),
                 [&](BasicBlock *Block) { return Holds.contains(Block); }))
        Joins.push_back(&Join->front());
  Wanted.NoWaiting.insert_range(
      wave::reachForward(Joins, [&](const Instruction &I) {
        return wave::roleOf(I).Kind == Role::BlockBarrier &&
               !Holds.contains(I.getParent());
      }));
}

bool nvptx::applyLockstep(Function &F, const wave::Branches &Flow,
                          wave::Plan &Wanted) {
  SmallPtrSet<BasicBlock *, 8> Holds = findHolds(Flow);
  passHolds(Flow, Holds, Wanted);
  auto MayWait = [&](Instruction *I) {
    return wave::reconverges() && !Wanted.NoWaiting.contains(I) &&
           !Flow.isDoomed(I->getParent());
  };
  SmallVector<Instruction *> Queries;
  bool OrdersMemory = !Wanted.Meetings.empty();
  for (Instruction &I : instructions(F)) {
    if (isActiveMask(&I) && MayWait(&I))
      Queries.push_back(&I);
    OrdersMemory |=
        wave::roleOf(I).Kind == Role::Masked && wave::roleOf(I).OrdersMemory;
  }
  if (Queries.empty() && Wanted.Meetings.empty())
    return false;

  // Everything is placed first, since the masks change the blocks.
  for (Instruction *Before : Wanted.Meetings) {
    IRBuilder<> Builder(Before);
    CallInst *Members = Builder.CreateIntrinsic(Intrinsic::nvvm_activemask, {});
    Builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {Members});
    if (MayWait(Before))
      Queries.push_back(Members);
  }
  LaneMasks Masks(F, Wanted.NoWaiting, Holds, OrdersMemory);
  for (Instruction *Query : Queries) {
    Value *Members = Masks.of(Query->getParent());
    // The constant names lanes that a short warp lacks, which is harmless only
    // where it says whom to wait for.
    Query->replaceUsesWithIf(Members, [&](Use &U) {
      const auto *Call = dyn_cast<CallBase>(U.getUser());
      return Call && membersOf(*Call) == &U;
    });
    if (isa<Constant>(Members) && !Query->use_empty())
      Members = Masks.existingLanes();
    Query->replaceAllUsesWith(Members);
    Query->eraseFromParent();
  }
  Masks.finish();
  return true;
}
