// Floating-point intrinsics, and the C library calls that __builtin_erff and
// its kin leave, become OpenCL built-ins or plain arithmetic.
#include "device/spirv/legalize/Builtins.h"
#include "device/spirv/legalize/Expand.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

Value *bitsOf(IRBuilder<> &B, Value *V) {
  return B.CreateBitCast(V, B.getIntNTy(V->getType()->getScalarSizeInBits()));
}

/// X * Y + Z, for floats that fit a 16-bit format. An inexact result is made
/// odd, so that it cannot pass for a tie when it is rounded again.
Value *multiplyAddToOdd(IRBuilder<> &B, Value *X, Value *Y, Value *Z) {
  auto Number = [&](double V) { return ConstantFP::get(B.getFloatTy(), V); };
  auto IsHuge = [&](Value *V) {
    return B.CreateFCmpOGT(B.CreateUnaryIntrinsic(Intrinsic::fabs, V),
                           Number(0x1p100));
  };
  // Scaled, a product of bfloat16 values is exact wherever it can make a tie.
  Value *HasHugeTerm = B.CreateOr(IsHuge(X), IsHuge(Z));
  Value *HasHugeProduct = IsHuge(B.CreateFMul(X, Y));
  auto Choose = [&](double ForProduct, double Otherwise) {
    Value *Rest = B.CreateSelect(HasHugeTerm, Number(1), Number(Otherwise));
    return B.CreateSelect(HasHugeProduct, Number(ForProduct), Rest);
  };
  Value *Scale = Choose(0x1p-2, 0x1p8), *Inverse = Choose(0x1p2, 0x1p-8);
  Value *Product = B.CreateFMul(B.CreateFMul(X, Scale), Y);
  Value *Addend = B.CreateFMul(Z, Scale);
  Value *Sum = B.CreateFAdd(Product, Addend);
  // A product that underflows keeps its sign, whichever zero is added.
  Value *IsProduct =
      B.CreateAnd({B.CreateFCmpOEQ(Z, Number(0)), B.CreateFCmpONE(X, Number(0)),
                   B.CreateFCmpONE(Y, Number(0))});
  Value *Nearest =
      B.CreateFMul(B.CreateSelect(IsProduct, Product, Sum), Inverse);
  // A driver's fma may flush denormals, so it decides only after an overflow.
  Nearest =
      B.CreateSelect(B.CreateFCmpUNO(Sum, Sum), B.CreateFMA(X, Y, Z), Nearest);
  Value *Part = B.CreateFSub(Sum, Product);
  Value *Error = B.CreateFSub(Product, B.CreateFSub(Sum, Part));
  Error = B.CreateFAdd(Error, B.CreateFSub(Addend, Part));
  Error = B.CreateFAdd(B.CreateFSub(Sum, B.CreateFMul(Nearest, Scale)), Error);

  Value *Bits = bitsOf(B, Nearest);
  Value *RoundedAway = B.CreateLShr(B.CreateXor(Bits, bitsOf(B, Error)), 31);
  Value *Odd = B.CreateOr(B.CreateSub(Bits, RoundedAway), 1);
  return B.CreateSelect(B.CreateFCmpONE(Error, Number(0)),
                        B.CreateBitCast(Odd, B.getFloatTy()), Nearest);
}

/// Through a float whose last bit stands for all those that it cannot hold.
Value *convertToBfloat(IRBuilder<> &B, CastInst &Cast) {
  bool Signed = isa<SIToFPInst>(Cast);
  Value *V = B.CreateIntCast(Cast.getOperand(0), B.getInt64Ty(), Signed);
  Value *Size =
      Signed ? B.CreateBinaryIntrinsic(Intrinsic::abs, V, B.getFalse()) : V;
  Value *Zeros = B.CreateBinaryIntrinsic(
      Intrinsic::ctlz, B.CreateOr(Size, 1 << 23), B.getFalse());
  Value *Unit = B.CreateShl(B.getInt64(1), B.CreateSub(B.getInt64(40), Zeros));
  Value *Kept = B.CreateAnd(V, B.CreateNeg(Unit));
  Kept = B.CreateSelect(B.CreateICmpEQ(Kept, V), V, B.CreateOr(Kept, Unit));
  return B.CreateFPTrunc(B.CreateCast(Cast.getOpcode(), Kept, B.getFloatTy()),
                         Cast.getType());
}

/// Calls a built-in on float or double. A 16-bit result is rounded from one.
Value *callMath(IRBuilder<> &B, StringRef Name, ArrayRef<Value *> Operands) {
  Type *T = Operands.front()->getType();
  Type *Computed = T->is16bitFPTy() ? B.getFloatTy() : T;
  SmallVector<Value *> Arguments;
  for (Value *V : Operands)
    Arguments.push_back(V->getType() == T
                            ? B.CreateFPExt(V, Computed)
                            : B.CreateSExtOrTrunc(V, B.getInt32Ty()));
  if (Name == "fma" && T != Computed)
    return B.CreateFPTrunc(
        multiplyAddToOdd(B, Arguments[0], Arguments[1], Arguments[2]), T);
  return B.CreateFPTrunc(
      callPureBuiltin(B, Name, Arguments, Signedness::Signed), T);
}

/// The built-in that does what this call does with the same arguments.
std::optional<StringRef> builtinFor(const CallInst &Call) {
  Function *Callee = Call.getCalledFunction();
  Type *T = Call.getType();
  if (!Callee || !Callee->isDeclaration() || !T->isFloatingPointTy() ||
      Call.arg_empty() || Call.getArgOperand(0)->getType() != T ||
      any_of(Call.args(), [](Value *V) { return V->getType()->isPointerTy(); }))
    return std::nullopt;
  StringRef Name = Callee->getName();
  Name.consume_front(OwnMathPrefix);
  if (Name.consume_front("llvm."))
    Name = Name.split('.').first;
  else if (T->isFloatTy() && !Name.consume_back("f"))
    return std::nullopt;
  Name = StringSwitch<StringRef>(Name)
             .Cases({"nearbyint", "roundeven"}, "rint")
             .Case("maxnum", "fmax")
             .Case("minnum", "fmin")
             .Case("powi", "pown")
             .Case("scalbn", "ldexp")
             .Default(Name);
  return isMathBuiltin(Name) ? std::optional(Name) : std::nullopt;
}

Value *isInClass(IRBuilder<> &B, Value *V, FPClassTest Classes) {
  const fltSemantics &Format = V->getType()->getFltSemantics();
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  APInt Sign = APInt::getSignMask(Infinity.getBitWidth());
  // Taken as integers, the classes of each sign follow one another.
  const std::pair<FPClassTest, APInt> Ends[] = {
      {fcPosZero, APFloat::getSmallest(Format).bitcastToAPInt()},
      {fcPosSubnormal, APFloat::getSmallestNormalized(Format).bitcastToAPInt()},
      {fcPosNormal, Infinity},
      {fcPosInf, Infinity + 1},
      {fcSNan, APFloat::getQNaN(Format).bitcastToAPInt()},
      {fcQNan, Sign}};

  Value *Bits = bitsOf(B, V), *Result = B.getFalse();
  APInt Begin = APInt::getZero(Sign.getBitWidth());
  for (const auto &[Class, End] : Ends) {
    auto Include = [&](const APInt &First) {
      Result =
          B.CreateOr(Result, B.CreateICmpULT(B.CreateSub(Bits, B.getInt(First)),
                                             B.getInt(End - Begin)));
    };
    if (Classes & Class)
      Include(Begin);
    if (Classes & fneg(Class))
      Include(Begin | Sign);
    Begin = End;
  }
  return Result;
}

/// IEEE 754-2019's minimum and maximum, which put -0 below +0.
Value *orderedBound(IRBuilder<> &B, Value *X, Value *Y, bool Maximum) {
  Value *Merged = B.CreateBinOp(Maximum ? Instruction::And : Instruction::Or,
                                bitsOf(B, X), bitsOf(B, Y));
  return B.CreateSelect(B.CreateFCmpOEQ(X, Y),
                        B.CreateBitCast(Merged, X->getType()),
                        callMath(B, Maximum ? "fmax" : "fmin", {X, Y}));
}

Value *saturatingConvert(IRBuilder<> &B, Value *V, Type *T, bool Signed) {
  Value *Result = Signed ? B.CreateFPToSI(V, T) : B.CreateFPToUI(V, T);
  auto Clamp = [&](CmpInst::Predicate Beyond, const APSInt &Limit) {
    APFloat Bound(V->getType()->getFltSemantics());
    Bound.convertFromAPInt(Limit, Signed, APFloat::rmTowardZero);
    Result = B.CreateSelect(
        B.CreateFCmp(Beyond, V, ConstantFP::get(V->getType(), Bound)),
        B.getInt(Limit), Result);
  };
  Clamp(CmpInst::FCMP_OLT,
        APSInt::getMinValue(T->getIntegerBitWidth(), !Signed));
  Clamp(CmpInst::FCMP_OGT,
        APSInt::getMaxValue(T->getIntegerBitWidth(), !Signed));
  return B.CreateSelect(B.CreateFCmpUNO(V, V), Constant::getNullValue(T),
                        Result);
}

Value *splitExponent(IRBuilder<> &B, Value *V, Type *ExponentType) {
  Value *Wide =
      V->getType()->is16bitFPTy() ? B.CreateFPExt(V, B.getFloatTy()) : V;
  Value *Ordinary = isInClass(B, Wide, fcNormal | fcSubnormal);
  Value *Logarithm = B.CreateFPToSI(callMath(B, "logb", Wide), B.getInt32Ty());
  Value *Exponent = B.CreateSelect(
      Ordinary, B.CreateAdd(Logarithm, B.getInt32(1)), B.getInt32(0));
  return makePair(B, callMath(B, "ldexp", {V, B.CreateNeg(Exponent)}),
                  B.CreateSExtOrTrunc(Exponent, ExponentType));
}

Value *splitFraction(IRBuilder<> &B, Value *V) {
  Value *Whole = callMath(B, "trunc", V);
  Value *Fraction =
      B.CreateSelect(B.CreateFCmpOEQ(V, Whole),
                     ConstantFP::getZero(V->getType()), B.CreateFSub(V, Whole));
  return makePair(B, callMath(B, "copysign", {Fraction, V}), Whole);
}

Value *expandIntrinsic(IRBuilder<> &B, IntrinsicInst &Call) {
  Type *T = Call.getType();
  Value *X = Call.getOperand(0);
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::fmuladd:
    return B.CreateFAdd(B.CreateFMul(X, Call.getOperand(1)),
                        Call.getOperand(2));
  case Intrinsic::is_fpclass:
    return isInClass(
        B, X,
        FPClassTest(cast<ConstantInt>(Call.getOperand(1))->getZExtValue()));
  case Intrinsic::maximumnum:
  case Intrinsic::minimumnum:
    return orderedBound(B, X, Call.getOperand(1), ID == Intrinsic::maximumnum);
  case Intrinsic::maximum:
  case Intrinsic::minimum:
    return B.CreateSelect(
        B.CreateFCmpUNO(X, Call.getOperand(1)), ConstantFP::getQNaN(T),
        orderedBound(B, X, Call.getOperand(1), ID == Intrinsic::maximum));
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return saturatingConvert(B, X, T, ID == Intrinsic::fptosi_sat);
  case Intrinsic::lround:
  case Intrinsic::llround:
    return B.CreateFPToSI(callMath(B, "round", X), T);
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return B.CreateFPToSI(callMath(B, "rint", X), T);
  case Intrinsic::frexp:
    return splitExponent(B, X, T->getStructElementType(1));
  case Intrinsic::modf:
    return splitFraction(B, X);
  case Intrinsic::sincos:
    return makePair(B, callMath(B, "sin", X), callMath(B, "cos", X));
  default:
    return nullptr;
  }
}

} // namespace

Value *hipshot::spirv::expandFloatOperation(IRBuilder<> &B, Instruction &I) {
  if (I.getOpcode() == Instruction::FRem)
    return callMath(B, "fmod", {I.getOperand(0), I.getOperand(1)});
  if (isa<SIToFPInst, UIToFPInst>(I) && I.getType()->isBFloatTy() &&
      I.getOperand(0)->getType()->getIntegerBitWidth() <= 64)
    return convertToBfloat(B, cast<CastInst>(I));
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return nullptr;
  if (Call->getCalledOperand()->getName() == "hipshot.fma.odd")
    return multiplyAddToOdd(B, I.getOperand(0), I.getOperand(1),
                            I.getOperand(2));
  if (std::optional<StringRef> Name = builtinFor(*Call))
    return callMath(B, *Name, to_vector_of<Value *>(Call->args()));
  auto *Known = dyn_cast<IntrinsicInst>(Call);
  return Known ? expandIntrinsic(B, *Known) : nullptr;
}
