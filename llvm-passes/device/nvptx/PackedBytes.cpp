// The GPU has no arithmetic on four bytes in a word, and the back end takes
// them apart and puts them together again. A sum or a difference, saturating or
// not, is far shorter as operations on the word, with each byte's top bit kept
// out of the carries.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-packed-bytes"

STATISTIC(NumPacked, "Number of operations on four bytes at once");

static constexpr uint32_t TopBits = 0x80808080, LowBits = ~TopBits;

/// Each byte becomes eight copies of its top bit.
static Value *spreadTopBits(IRBuilder<> &Builder, Value *Word) {
  return Builder.CreateIntrinsic(
      Intrinsic::nvvm_prmt,
      {Word, Builder.getInt32(0), Builder.getInt32(0xBA98)});
}

static Value *combineBytes(IRBuilder<> &Builder, Value *Left, Value *Right,
                           bool Subtracts, bool Saturates) {
  Value *Low = Builder.CreateAnd(Right, LowBits);
  Value *Partial =
      Subtracts ? Builder.CreateSub(Builder.CreateOr(Left, TopBits), Low)
                : Builder.CreateAdd(Builder.CreateAnd(Left, LowBits), Low);
  // Whether the two numbers that are in effect added differ in sign.
  Value *Differ =
      Builder.CreateXor(Left, Subtracts ? Builder.CreateNot(Right) : Right);
  Value *Wrapped =
      Builder.CreateXor(Partial, Builder.CreateAnd(Differ, TopBits));
  if (!Saturates)
    return Wrapped;

  Value *Overflowed = spreadTopBits(
      Builder, Builder.CreateAnd(Builder.CreateNot(Differ),
                                 Builder.CreateXor(Left, Wrapped)));
  Value *Limit = Builder.CreateXor(spreadTopBits(Builder, Left), LowBits);
  return Builder.CreateOr(
      Builder.CreateAnd(Overflowed, Limit),
      Builder.CreateAnd(Builder.CreateNot(Overflowed), Wrapped));
}

static bool packBytes(Instruction &I) {
  auto *Bytes = dyn_cast<FixedVectorType>(I.getType());
  if (!Bytes || Bytes->getNumElements() != 4 || !Bytes->isIntOrIntVectorTy(8))
    return false;
  auto *Saturating = dyn_cast<SaturatingInst>(&I);
  unsigned Opcode = Saturating ? Saturating->getBinaryOp() : I.getOpcode();
  if ((Opcode != Instruction::Add && Opcode != Instruction::Sub) ||
      (Saturating && !Saturating->isSigned()))
    return false;

  ++NumPacked;
  IRBuilder<> Builder(&I);
  // An unused byte may be poison, which would spread to the whole word.
  auto Word = [&](unsigned Operand) {
    return Builder.CreateBitCast(Builder.CreateFreeze(I.getOperand(Operand)),
                                 Builder.getInt32Ty());
  };
  Value *Left = Word(0), *Right = Word(1);
  Value *Result = combineBytes(Builder, Left, Right, Opcode == Instruction::Sub,
                               Saturating != nullptr);
  I.replaceAllUsesWith(Builder.CreateBitCast(Result, Bytes));
  I.eraseFromParent();
  return true;
}

bool hipshot::nvptx::packByteArithmetic(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  bool Changed = false;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      Changed |= packBytes(I);
  return Changed;
}

#undef DEBUG_TYPE
