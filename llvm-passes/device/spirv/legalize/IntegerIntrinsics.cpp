// Integer intrinsics of any width become plain arithmetic. Only the bit counts
// use OpenCL's built-ins.
#include "device/spirv/legalize/Builtins.h"
#include "device/spirv/legalize/Expand.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

unsigned widthOf(Value *V) { return V->getType()->getIntegerBitWidth(); }

Value *overflows(IRBuilder<> &B, BinaryOpIntrinsic &Call, Value *Result) {
  Value *Left = Call.getLHS(), *Right = Call.getRHS();
  bool Signed = Call.isSigned();
  switch (Call.getBinaryOp()) {
  case Instruction::Add:
    return Signed ? B.CreateIsNeg(B.CreateAnd(B.CreateXor(Result, Left),
                                              B.CreateXor(Result, Right)))
                  : B.CreateICmpULT(Result, Left);
  case Instruction::Sub:
    return Signed ? B.CreateIsNeg(B.CreateAnd(B.CreateXor(Left, Right),
                                              B.CreateXor(Left, Result)))
                  : B.CreateICmpULT(Left, Right);
  default:
    auto Widen = [&](Value *V) {
      return B.CreateIntCast(V, B.getIntNTy(2 * widthOf(V)), Signed);
    };
    return B.CreateICmpNE(B.CreateMul(Widen(Left), Widen(Right)),
                          Widen(Result));
  }
}

/// The signed limit on V's side of zero.
Value *signedLimit(IRBuilder<> &B, Value *V) {
  return B.CreateXor(B.CreateAShr(V, widthOf(V) - 1),
                     APInt::getSignedMaxValue(widthOf(V)));
}

Value *checkedArithmetic(IRBuilder<> &B, BinaryOpIntrinsic &Call) {
  Value *Result =
      B.CreateBinOp(Call.getBinaryOp(), Call.getLHS(), Call.getRHS());
  Value *Overflow = overflows(B, Call, Result);
  if (isa<WithOverflowInst>(Call))
    return makePair(B, Result, Overflow);
  Value *Limit = Call.isSigned()
                     ? signedLimit(B, Call.getLHS())
                     : ConstantInt::getSigned(
                           Call.getType(),
                           Call.getBinaryOp() == Instruction::Add ? -1 : 0);
  return B.CreateSelect(Overflow, Limit, Result);
}

Value *saturatingShift(IRBuilder<> &B, Value *V, Value *Amount, bool Signed) {
  Value *Result = B.CreateShl(V, Amount);
  Value *Back =
      Signed ? B.CreateAShr(Result, Amount) : B.CreateLShr(Result, Amount);
  return B.CreateSelect(B.CreateICmpEQ(Back, V), Result,
                        Signed ? signedLimit(B, V)
                               : Constant::getAllOnesValue(V->getType()));
}

Value *funnelShift(IRBuilder<> &B, IntrinsicInst &Call, bool Left) {
  Value *High = Call.getOperand(0), *Low = Call.getOperand(1);
  unsigned Width = widthOf(High);
  Value *Whole = ConstantInt::get(High->getType(), Width);
  Value *Amount = isPowerOf2_32(Width)
                      ? B.CreateAnd(Call.getOperand(2), Width - 1)
                      : B.CreateURem(Call.getOperand(2), Whole);
  Value *Rest = B.CreateSub(Whole, Amount);
  return B.CreateSelect(B.CreateIsNull(Amount), Left ? High : Low,
                        B.CreateOr(B.CreateShl(High, Left ? Amount : Rest),
                                   B.CreateLShr(Low, Left ? Rest : Amount)));
}

/// Reverses the order of V's groups of Group bits.
Value *reverseGroups(IRBuilder<> &B, Value *V, unsigned Group) {
  unsigned Width = bit_ceil(widthOf(V));
  Value *Result = B.CreateZExt(V, B.getIntNTy(Width));
  for (unsigned Step = Group; Step < Width; Step *= 2) {
    APInt Lower = APInt::getSplat(Width, APInt::getLowBitsSet(2 * Step, Step));
    Result = B.CreateOr(B.CreateShl(B.CreateAnd(Result, Lower), Step),
                        B.CreateAnd(B.CreateLShr(Result, Step), Lower));
  }
  return B.CreateTrunc(B.CreateLShr(Result, Width - widthOf(V)), V->getType());
}

/// Counts set bits or leading zeros, as a 32-bit number.
Value *countBits(IRBuilder<> &B, Value *V, bool LeadingZeros) {
  unsigned Width = widthOf(V);
  if (Width > 64) {
    Value *Top = B.CreateTrunc(B.CreateLShr(V, 64), B.getIntNTy(Width - 64));
    Value *High = countBits(B, Top, LeadingZeros);
    Value *Both = B.CreateAdd(
        High, countBits(B, B.CreateTrunc(V, B.getInt64Ty()), LeadingZeros));
    return LeadingZeros ? B.CreateSelect(B.CreateIsNull(Top), Both, High)
                        : Both;
  }
  unsigned Legal = Width <= 32 ? 32 : 64;
  Value *Count =
      B.CreateTrunc(callPureBuiltin(B, LeadingZeros ? "clz" : "popcount",
                                    B.CreateZExt(V, B.getIntNTy(Legal)),
                                    Signedness::Unsigned),
                    B.getInt32Ty());
  return LeadingZeros ? B.CreateSub(Count, B.getInt32(Legal - Width)) : Count;
}

} // namespace

Value *hipshot::spirv::expandIntegerIntrinsic(IRBuilder<> &B, Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return nullptr;
  Type *T = I.getType();
  Value *First = I.getOperand(0);
  if (auto *Checked = dyn_cast<BinaryOpIntrinsic>(Call))
    return checkedArithmetic(B, *Checked);
  if (auto *Bound = dyn_cast<MinMaxIntrinsic>(Call))
    return B.CreateSelect(
        B.CreateICmp(Bound->getPredicate(), First, Bound->getRHS()), First,
        Bound->getRHS());
  if (auto *Order = dyn_cast<CmpIntrinsic>(Call)) {
    auto Holds = [&](CmpInst::Predicate Predicate) {
      return B.CreateZExt(B.CreateICmp(Predicate, First, Order->getRHS()), T);
    };
    Value *Greater = Holds(Order->getGTPredicate());
    return B.CreateSub(Greater, Holds(Order->getLTPredicate()));
  }

  switch (Intrinsic::ID ID = Call->getIntrinsicID()) {
  case Intrinsic::abs:
    return B.CreateSelect(B.CreateIsNeg(First), B.CreateNeg(First), First);
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
    return saturatingShift(B, First, I.getOperand(1),
                           ID == Intrinsic::sshl_sat);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift(B, *Call, ID == Intrinsic::fshl);
  case Intrinsic::bswap:
    return reverseGroups(B, First, 8);
  case Intrinsic::bitreverse:
    return reverseGroups(B, First, 1);
  case Intrinsic::cttz:
    First = B.CreateAnd(B.CreateNot(First),
                        B.CreateSub(First, ConstantInt::get(T, 1)));
    [[fallthrough]];
  case Intrinsic::ctpop:
  case Intrinsic::ctlz:
    return B.CreateZExtOrTrunc(countBits(B, First, ID == Intrinsic::ctlz), T);
  case Intrinsic::ptrmask: {
    Value *Address = B.CreatePtrToInt(First, B.getInt64Ty());
    return B.CreatePtrAdd(
        First, B.CreateSub(B.CreateAnd(Address, I.getOperand(1)), Address));
  }
  default:
    return nullptr;
  }
}
