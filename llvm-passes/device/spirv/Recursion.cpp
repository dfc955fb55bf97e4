// SPIR-V has no recursion. The functions of a cycle become one loop, in which a
// call or a return is a jump through a switch:
//
//   for (;;) switch (Label) {
//     case F:       ...; ReturnTo = AfterCall; push G's frame; Label = G;
//     break; case G:       ...; Label = the frame's ReturnTo; pop it; break;
//     case AfterCall: ...
//     case Outside: return;
//   }
//
// A frame holds the function's variables, and the values that outlive a call.
// It lies below the top of the thread's stack, which abi/services provides.
#include "abi/SpirvServices.h"
#include "device/spirv/Alignment.h"
#include "device/spirv/Cycles.h"
#include "device/spirv/Passes.h"
#include "device/spirv/abi/support/SupportLibrary.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

constexpr unsigned OutsideLabel = 0, LabelBytes = 4;

/// One function's part of the loop.
struct Routine {
  SmallVector<BasicBlock *> Blocks;
  SmallVector<AllocaInst *> Variables;
  /// Where its calls and its returns go.
  BasicBlock *Push = nullptr, *Pop = nullptr;
  ConstantInt *Label = nullptr;
};

class CycleMerger {
public:
  explicit CycleMerger(const CallCycle &Members);
  void merge();

private:
  BasicBlock *createBlock(StringRef Name) {
    return BasicBlock::Create(B.getContext(), Name, Merged);
  }
  ConstantInt *addLabel(BasicBlock *Block);
  Value *slot(Value *Slots, unsigned Position, Type *T);
  void createLoop();
  void adopt(Function &F);
  void jumpAt(CallInst &Call);
  void keepAcrossCalls(Routine &Own, const DominatorTree &Dominators);
  uint64_t layOutFrame(Routine &Own);
  void pushAndPop(Routine &Own, uint64_t FrameBytes);
  void forward(Function &F, ConstantInt *Number);

  const CallCycle &Members;
  IRBuilder<> B;
  MapVector<Function *, Routine> Routines;
  /// Arguments and results travel in a struct, which has a field for each type
  /// at each position. The result is at position 0.
  MapVector<std::pair<size_t, Type *>, unsigned> Fields;
  StructType *Transfer = nullptr;
  Function *Merged = nullptr;
  SwitchInst *Start = nullptr, *Jump = nullptr;
  Value *Label = nullptr, *ReturnTo = nullptr, *Stack = nullptr, *Top = nullptr;
  Instruction *FrameEnd = nullptr;
};

} // namespace

CycleMerger::CycleMerger(const CallCycle &Members)
    : Members(Members), B(Members.front()->getContext()) {
  SmallVector<Type *> Types;
  for (Function *F : Members)
    for (auto [Position, T] : enumerate(F->getFunctionType()->subtypes()))
      if (!T->isVoidTy() &&
          Fields.try_emplace({Position, T}, Types.size()).second)
        Types.push_back(T);
  Transfer = StructType::get(B.getContext(), Types);
  Merged = Function::Create(
      FunctionType::get(B.getVoidTy(), {B.getPtrTy(), B.getInt32Ty()}, false),
      GlobalValue::InternalLinkage, Members.front()->getName() + ".cycle",
      Members.front()->getParent());
  Merged->setCallingConv(CallingConv::SPIR_FUNC);
}

Value *CycleMerger::slot(Value *Slots, unsigned Position, Type *T) {
  return B.CreateStructGEP(Transfer, Slots, Fields.lookup({Position, T}));
}

ConstantInt *CycleMerger::addLabel(BasicBlock *Block) {
  ConstantInt *Number = B.getInt32(OutsideLabel + 1 + Jump->getNumCases());
  Jump->addCase(Number, Block);
  return Number;
}

void CycleMerger::createLoop() {
  BasicBlock *Entry = createBlock(""), *Header = createBlock("jump");
  BasicBlock *Outside = createBlock("outside");
  B.SetInsertPoint(Entry);
  Label = B.CreateAlloca(B.getInt32Ty(), nullptr, "label");
  ReturnTo = B.CreateAlloca(B.getInt32Ty(), nullptr, "return.to");
  Stack = callSupport(B, StackName, B.getPtrTy());
  Top = callSupport(B, StackTopName, B.getPtrTy());
  B.CreateStore(B.getInt32(OutsideLabel), ReturnTo);
  Start = B.CreateSwitch(Merged->getArg(1), Outside);

  B.SetInsertPoint(Header);
  FrameEnd = cast<Instruction>(
      B.CreatePtrAdd(Stack, B.CreateLoad(B.getInt32Ty(), Top), "frame.end"));
  Jump = B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), Label), Outside);
  B.SetInsertPoint(Outside);
  B.CreateRetVoid();
}

/// These hints speak of one activation, which a turn of the loop is not.
static void dropActivationHints(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    I.setMetadata(LLVMContext::MD_alias_scope, nullptr);
    I.setMetadata(LLVMContext::MD_noalias, nullptr);
    if (I.isLifetimeStartOrEnd() || isa<NoAliasScopeDeclInst>(I))
      I.eraseFromParent();
  }
}

void CycleMerger::adopt(Function &F) {
  Routine &Own = Routines[&F];
  Own.Push = createBlock("push");
  Own.Pop = createBlock("pop");
  Own.Label = addLabel(&F.front());
  Start->addCase(Own.Label, Own.Push);

  B.SetInsertPoint(&F.front(), F.front().begin());
  for (Argument &Parameter : F.args()) {
    Type *T = Parameter.getType();
    Value *Given =
        B.CreateLoad(T, slot(Merged->getArg(0), Parameter.getArgNo() + 1, T));
    if (Type *Copied = Parameter.getParamByValType()) {
      AllocaInst *Copy = B.CreateAlloca(Copied);
      Copy->setAlignment(
          std::max(Copy->getAlign(), Parameter.getParamAlign().valueOrOne()));
      B.CreateMemCpy(Copy, Copy->getAlign(), Given, Parameter.getParamAlign(),
                     F.getDataLayout().getTypeAllocSize(Copied));
      Given = B.CreateAddrSpaceCast(Copy, T);
    }
    Parameter.replaceAllUsesWith(Given);
  }
  for (Instruction &I : make_early_inc_range(F.front()))
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && Variable->isStaticAlloca()) {
      Own.Variables.push_back(Variable);
      Variable->moveBefore(Merged->front().begin());
    }

  for (BasicBlock &Block : F)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator())) {
      B.SetInsertPoint(Return);
      if (Value *Result = Return->getReturnValue())
        B.CreateStore(Result, slot(Merged->getArg(0), 0, Result->getType()));
      B.CreateBr(Own.Pop);
      Return->eraseFromParent();
    }
}

void CycleMerger::jumpAt(CallInst &Call) {
  Function *Callee = Call.getCalledFunction();
  BasicBlock *Before = Call.getParent();
  BasicBlock *After = Before->splitBasicBlock(&Call, "returned");
  B.SetInsertPoint(Before->getTerminator());
  for (auto [Parameter, Given] : zip(Callee->args(), Call.args()))
    B.CreateStore(Given, slot(Merged->getArg(0), Parameter.getArgNo() + 1,
                              Parameter.getType()));
  B.CreateStore(addLabel(After), ReturnTo);
  Before->getTerminator()->setSuccessor(0, Routines[Callee].Push);

  B.SetInsertPoint(&Call);
  if (Type *T = Call.getType(); !T->isVoidTy())
    Call.replaceAllUsesWith(B.CreateLoad(T, slot(Merged->getArg(0), 0, T)));
  Call.eraseFromParent();
}

/// A call returns through the switch, so a value that outlives one no longer
/// dominates its uses.
void CycleMerger::keepAcrossCalls(Routine &Own,
                                  const DominatorTree &Dominators) {
  auto IsFixedInFrame = [&](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    return !I || Dominators.dominates(I, Jump);
  };
  SmallVector<Instruction *> Outliving;
  for (BasicBlock *Block : Own.Blocks)
    for (Instruction &I : make_early_inc_range(*Block))
      if (isa<AddrSpaceCastInst, GetElementPtrInst>(I) &&
          all_of(I.operand_values(), IsFixedInFrame))
        I.moveBefore(Jump->getIterator());
      else if (any_of(I.uses(),
                      [&](Use &U) { return !Dominators.dominates(&I, U); }))
        Outliving.push_back(&I);
  for (Instruction *I : Outliving)
    Own.Variables.push_back(DemoteRegToStack(*I));
}

uint64_t CycleMerger::layOutFrame(Routine &Own) {
  // The least aligned come first, and fill the room beside the label.
  llvm::sort(Own.Variables, [](AllocaInst *Left, AllocaInst *Right) {
    return Left->getAlign() < Right->getAlign();
  });
  B.SetInsertPoint(FrameEnd->getNextNode());
  uint64_t Bytes = LabelBytes;
  for (AllocaInst *Variable : Own.Variables) {
    Align Wanted = Variable->getAlign();
    Align Given = std::min(Wanted, StackAlignment);
    Bytes = alignTo(Bytes + Wanted.value() - Given.value() +
                        *Variable->getAllocationSize(Merged->getDataLayout()),
                    Given);
    Value *Address = B.CreatePtrAdd(FrameEnd, B.getInt64(-Bytes));
    Variable->replaceAllUsesWith(Given == Wanted ? Address
                                                 : alignUp(B, Address, Wanted));
    Variable->eraseFromParent();
  }
  return alignTo(Bytes, StackAlignment);
}

void CycleMerger::pushAndPop(Routine &Own, uint64_t FrameBytes) {
  Type *Word = B.getInt32Ty();
  // A larger frame overflows as surely, and could wrap the sum.
  Value *Size =
      B.getInt32(std::min<uint64_t>(FrameBytes, hipshot::MostStackBytes + 1));
  auto SavedLabel = [&](Value *End) {
    return B.CreatePtrAdd(Stack, B.CreateSub(End, B.getInt32(LabelBytes)));
  };
  BasicBlock *Fits = createBlock("fits"), *Overflow = createBlock("overflow");
  B.SetInsertPoint(Own.Push);
  Value *End = B.CreateAdd(B.CreateLoad(Word, Top), Size);
  B.CreateCondBr(
      B.CreateICmpULE(End, callSupport(B, StackBytesName, Word, Size)), Fits,
      Overflow);
  B.SetInsertPoint(Overflow);
  callSupport(B, StackOverflowName, B.getVoidTy());
  B.CreateUnreachable();

  B.SetInsertPoint(Fits);
  B.CreateStore(End, Top);
  B.CreateStore(B.CreateLoad(Word, ReturnTo), SavedLabel(End));
  B.CreateStore(Own.Label, Label);
  B.CreateBr(Jump->getParent());

  B.SetInsertPoint(Own.Pop);
  End = B.CreateLoad(Word, Top);
  B.CreateStore(B.CreateLoad(Word, SavedLabel(End)), Label);
  B.CreateStore(B.CreateSub(End, Size), Top);
  B.CreateBr(Jump->getParent());
}

/// Gives F, whose blocks have gone, a body for its callers outside the cycle.
void CycleMerger::forward(Function &F, ConstantInt *Number) {
  F.setSubprogram(nullptr);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", &F));
  Value *Slots = B.CreateAlloca(Transfer);
  for (Argument &Parameter : F.args())
    B.CreateStore(&Parameter,
                  slot(Slots, Parameter.getArgNo() + 1, Parameter.getType()));
  B.CreateCall(Merged, {Slots, Number})->setCallingConv(CallingConv::SPIR_FUNC);
  Type *T = F.getReturnType();
  B.CreateRet(T->isVoidTy() ? nullptr : B.CreateLoad(T, slot(Slots, 0, T)));
}

void CycleMerger::merge() {
  createLoop();
  for (Function *F : Members) {
    removeUnreachableBlocks(*F);
    dropActivationHints(*F);
    adopt(*F);
  }
  SmallVector<Instruction *> Links;
  for (auto &[F, Own] : Routines) {
    for (CallInst *Call : callsInto(*F, Members))
      jumpAt(*Call);
    append_range(Own.Blocks, make_pointer_range(*F));
    Merged->splice(Merged->end(), F);
    // Until the frame's size is known.
    for (BasicBlock *Block : {Own.Push, Own.Pop})
      Links.push_back(BranchInst::Create(Jump->getParent(), Block));
  }
  DominatorTree Dominators(*Merged);
  for (Routine &Own : make_second_range(Routines))
    keepAcrossCalls(Own, Dominators);
  for (Instruction *Link : Links)
    Link->eraseFromParent();
  for (auto &[F, Own] : Routines) {
    uint64_t FrameBytes = layOutFrame(Own);
    B.SetCurrentDebugLocation({});
    pushAndPop(Own, FrameBytes);
    forward(*F, Own.Label);
  }
}

void hipshot::spirv::lowerRecursion(Module &M) {
  for (const CallCycle &Members : findCycles(M))
    CycleMerger(Members).merge();
}
