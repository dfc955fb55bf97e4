// Beyond 64 bits, division becomes a loop, and conversion to or from floating
// point becomes a 64-bit conversion and a scaling by a power of two.
#include "device/spirv/legalize/Expand.h"

#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;

namespace {

bool isWide(Type *T) {
  return T->isIntegerTy() && T->getIntegerBitWidth() > 64;
}

/// LLVM's expansion replaces an instruction itself, so it gets a copy.
Value *divide(IRBuilder<> &B, Instruction &I) {
  auto *Copy = cast<BinaryOperator>(B.Insert(I.clone()));
  WeakTrackingVH Result = Copy;
  if (is_contained({Instruction::UDiv, Instruction::SDiv}, I.getOpcode()))
    expandDivision(Copy);
  else
    expandRemainder(Copy);
  return Result;
}

Value *toFloat(IRBuilder<> &B, Value *V, Type *T) {
  Value *Zeros =
      B.CreateTrunc(B.CreateBinaryIntrinsic(Intrinsic::ctlz, V, B.getFalse()),
                    B.getInt32Ty());
  Value *Excess = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, B.getInt32(V->getType()->getIntegerBitWidth() - 64),
      Zeros);
  Value *Amount = B.CreateZExt(Excess, V->getType());
  Value *Top = B.CreateLShr(V, Amount);
  // The lowest bit stands for all those lost, which is enough to round by.
  Value *Lost = B.CreateICmpNE(B.CreateShl(Top, Amount), V);
  Value *Kept = B.CreateOr(B.CreateTrunc(Top, B.getInt64Ty()),
                           B.CreateZExt(Lost, B.getInt64Ty()));
  return B.CreateLdexp(B.CreateUIToFP(Kept, T), Excess);
}

/// Converts the magnitude of V.
Value *toInteger(IRBuilder<> &B, Value *V, Type *T) {
  if (V->getType()->is16bitFPTy())
    V = B.CreateFPExt(V, B.getFloatTy());
  const fltSemantics &Format = V->getType()->getFltSemantics();
  unsigned FractionBits = APFloat::semanticsPrecision(Format) - 1;
  unsigned Bias = APFloat::semanticsMaxExponent(Format);
  Value *Magnitude = B.CreateUnaryIntrinsic(Intrinsic::fabs, V);
  Value *Bits =
      B.CreateBitCast(Magnitude, B.getIntNTy(APFloat::getSizeInBits(Format)));
  Value *Exponent =
      B.CreateTrunc(B.CreateLShr(Bits, FractionBits), B.getInt32Ty());
  Value *Excess = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Exponent,
                                          B.getInt32(Bias + FractionBits));
  Value *Top = B.CreateFPToUI(B.CreateLdexp(Magnitude, B.CreateNeg(Excess)),
                              B.getInt64Ty());
  return B.CreateShl(B.CreateZExt(Top, T), B.CreateZExt(Excess, T));
}

} // namespace

Value *hipshot::spirv::expandWideOperation(IRBuilder<> &B, Instruction &I) {
  Type *T = I.getType();
  if (I.isIntDivRem() && isWide(T))
    return divide(B, I);
  if (!isa<CastInst>(I))
    return nullptr;
  Value *V = I.getOperand(0);
  if (!isWide(T) && !isWide(V->getType()))
    return nullptr;

  switch (I.getOpcode()) {
  case Instruction::UIToFP:
    return toFloat(B, V, T);
  case Instruction::SIToFP: {
    Value *Magnitude =
        toFloat(B, B.CreateBinaryIntrinsic(Intrinsic::abs, V, B.getFalse()), T);
    return B.CreateSelect(B.CreateIsNeg(V), B.CreateFNeg(Magnitude), Magnitude);
  }
  case Instruction::FPToUI:
  case Instruction::FPToSI: {
    if (V->getType()->getPrimitiveSizeInBits() > 64)
      return nullptr;
    Value *Magnitude = toInteger(B, V, T);
    return B.CreateSelect(B.CreateFCmpOLT(V, ConstantFP::getZero(V->getType())),
                          B.CreateNeg(Magnitude), Magnitude);
  }
  default:
    return nullptr;
  }
}
