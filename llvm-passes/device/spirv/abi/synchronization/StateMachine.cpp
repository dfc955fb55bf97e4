// Rewrites a kernel so that all of its threads reach the same OpenCL barriers:
//
//   for (Round = 0;; ++Round) {
//     if (Verdict == Resume)
//       run from the point that State names to the next one, and set State;
//     Verdict = meet(State, Round, ...);
//     if (Verdict == Leave)
//       return;
//   }
#include "device/spirv/abi/synchronization/StateMachine.h"
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/support/SupportLibrary.h"
#include "device/spirv/abi/synchronization/Meeting.h"
#include "device/spirv/abi/synchronization/Points.h"
#include "device/spirv/abi/synchronization/Spills.h"

using namespace llvm;

namespace hipshot::spirv {

namespace {

class StateMachine {
public:
  StateMachine(Function &Kernel, bool OnlyBarriers);
  void suspendAt(CallInst &Call, unsigned Number);

private:
  Value *createVariable(StringRef Name, unsigned Initial);
  Value *load(Value *Variable) { return Builder.CreateLoad(Word, Variable); }
  BasicBlock *createBlock(StringRef Name) {
    return BasicBlock::Create(Kernel.getContext(), Name, &Kernel);
  }
  ConstantInt *constant(Verdict V) {
    return Builder.getInt32(static_cast<unsigned>(V));
  }
  void createLoop(BasicBlock *Start, bool OnlyBarriers);
  void suspend(BasicBlock &Block, unsigned NewState);
  Value *createResult(Point Kind);

  Function &Kernel;
  IRBuilder<> Builder;
  Type *Word;
  Value *State, *Round, *Outcome, *Operands[2], *Shuffled;
  BasicBlock *Meet = nullptr;
  SwitchInst *Dispatch = nullptr;
};

} // namespace

StateMachine::StateMachine(Function &Kernel, bool OnlyBarriers)
    : Kernel(Kernel), Builder(Kernel.getContext()), Word(Builder.getInt32Ty()) {
  SmallVector<BasicBlock *> Exits;
  for (BasicBlock &Block : Kernel)
    if (succ_empty(&Block))
      Exits.push_back(&Block);

  BasicBlock *Start = &Kernel.getEntryBlock();
  Builder.SetInsertPoint(separateVariables(Kernel));
  State = createVariable("state", Starting);
  Round = createVariable("round", 0);
  Outcome =
      createVariable("verdict", constant(Verdict::Resume)->getZExtValue());
  Operands[0] = createVariable("value", 0);
  Operands[1] = createVariable("lane", 0);
  Shuffled = createVariable("shuffled", 0);

  createLoop(Start, OnlyBarriers);
  for (BasicBlock *Exit : Exits)
    suspend(*Exit, Finished);
}

Value *StateMachine::createVariable(StringRef Name, unsigned Initial) {
  Value *Variable = createLocal(Builder, Word, Name);
  Builder.CreateStore(Builder.getInt32(Initial), Variable);
  return Variable;
}

void StateMachine::createLoop(BasicBlock *Start, bool OnlyBarriers) {
  BasicBlock *Header = createBlock("next"), *Run = createBlock("run");
  Meet = createBlock("meet");
  BasicBlock *Leave = createBlock("leave");
  Builder.CreateBr(Header);

  Builder.SetInsertPoint(Header);
  Builder.CreateCondBr(
      Builder.CreateICmpEQ(load(Outcome), constant(Verdict::Resume)), Run,
      Meet);

  Builder.SetInsertPoint(Run);
  Dispatch = Builder.CreateSwitch(load(State), Start);

  Builder.SetInsertPoint(Meet);
  Value *Next = Builder.CreateAdd(load(Round), Builder.getInt32(1));
  Builder.CreateStore(Next, Round);
  Value *Decision =
      OnlyBarriers
          ? callSupport(Builder, "__hipshot_meet_at_barrier", Word,
                        {load(State), Next})
          : callSupport(
                Builder, "__hipshot_meet", Word,
                {load(State), Next, load(Operands[0]), load(Operands[1]),
                 Builder.CreateAddrSpaceCast(Shuffled,
                                             Builder.getPtrTy(GenericSpace))});
  Builder.CreateStore(Decision, Outcome);
  Builder.CreateCondBr(Builder.CreateICmpEQ(Decision, constant(Verdict::Leave)),
                       Leave, Header);

  Builder.SetInsertPoint(Leave);
  Builder.CreateRetVoid();
}

void StateMachine::suspend(BasicBlock &Block, unsigned NewState) {
  Block.getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(&Block);
  Builder.CreateStore(Builder.getInt32(NewState), State);
  Builder.CreateBr(Meet);
}

Value *StateMachine::createResult(Point Kind) {
  if (Kind == Point::Shuffle)
    return load(Shuffled);
  if (Kind == Point::Ballot)
    return callSupport(Builder, "__hipshot_met_ballot", Word);
  return callSupport(Builder, "__hipshot_met_count", Word, load(Round));
}

void StateMachine::suspendAt(CallInst &Call, unsigned Number) {
  Point Kind = classifyPoint(Call);
  assert(Kind != Point::None && "a thread waits only at a point");
  Builder.SetInsertPoint(&Call);
  for (auto [Argument, Operand] : zip(Call.args(), Operands))
    Builder.CreateStore(Argument, Operand);

  BasicBlock *Before = Call.getParent();
  BasicBlock *After = Before->splitBasicBlock(&Call, "resume");
  unsigned NewState =
      (isWarpPoint(Kind) ? FirstWarpState : FirstBarrierState) + Number;
  suspend(*Before, NewState);
  Dispatch->addCase(Builder.getInt32(NewState), After);

  Builder.SetInsertPoint(&Call);
  if (!Call.use_empty())
    Call.replaceAllUsesWith(createResult(Kind));
  Call.eraseFromParent();
}

void buildStateMachine(Function &Kernel, ArrayRef<CallInst *> Points) {
  dropLifetimes(Kernel);
  StateMachine Machine(Kernel, all_of(Points, [](CallInst *Call) {
                         return classifyPoint(*Call) == Point::Barrier;
                       }));
  for (auto [Number, Call] : enumerate(Points))
    Machine.suspendAt(*Call, Number);
  // Values in registers are saved and restored in every round, so a kernel with
  // many points would take quadratic time.
  repairDominance(Kernel, /*MostInRegisters=*/32);
}

} // namespace hipshot::spirv
