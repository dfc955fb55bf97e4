// Few drivers compute with half, and none with bfloat16. Their values become
// 16-bit integers, and each operation goes through float, which is wide enough
// for the result to be rounded as if only once.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/TypeRewriter.h"

using namespace llvm;

namespace {

constexpr uint32_t FloatInfinity = 0x7F800000, FloatMagnitude = 0x7FFFFFFF;
constexpr uint32_t HalfInfinity = 0x7C00, HalfSign = 0x8000;
/// Float has this many more fraction bits than half, and a larger bias.
constexpr uint32_t ExtraBits = 13, ExtraBias = (127 - 15) << 23;

class HalfRewriter : public hipshot::spirv::TypeRewriter {
public:
  using TypeRewriter::TypeRewriter;

private:
  bool isIllegal(Type *T) const override { return T->is16bitFPTy(); }
  Parts split(Value *V) override {
    return {B.CreateBitCast(V, B.getInt16Ty())};
  }
  Value *join(ArrayRef<Value *> Bits, Type *T) override {
    return B.CreateBitCast(Bits.front(), T);
  }

  std::optional<Parts> rewrite(Instruction &I) override {
    Type *T = I.getType();
    Value *First = I.getOperand(0);
    switch (I.getOpcode()) {
    case Instruction::Load:
      return Parts{loadAt(cast<LoadInst>(I), B.getInt16Ty(), 0)};
    case Instruction::Store:
      storeAt(cast<StoreInst>(I), partsOf(First).front(), 0);
      return Parts();
    case Instruction::BitCast:
      return partsOf(First);
    case Instruction::FNeg:
      return Parts{B.CreateXor(partsOf(First).front(), HalfSign)};
    case Instruction::FCmp:
      return Parts{B.CreateFCmp(cast<CmpInst>(I).getPredicate(), widen(First),
                                widen(I.getOperand(1)))};
    case Instruction::FPTrunc:
      return Parts{narrow(First, T)};
    case Instruction::SIToFP:
    case Instruction::UIToFP:
      // An integer that float rounds is too large for half. Conversions to
      // bfloat16 are gone by now.
      return Parts{narrow(
          B.CreateCast(cast<CastInst>(I).getOpcode(), First, B.getFloatTy()),
          T)};
    default:
      break;
    }
    if (auto *Cast = dyn_cast<CastInst>(&I))
      return Parts{B.CreateCast(Cast->getOpcode(), widen(First), T)};
    if (auto *Binary = dyn_cast<BinaryOperator>(&I))
      return Parts{narrow(B.CreateBinOp(Binary->getOpcode(), widen(First),
                                        widen(I.getOperand(1))),
                          T)};
    return std::nullopt;
  }

  Value *bitsOf(Value *Float) { return B.CreateBitCast(Float, B.getInt32Ty()); }
  Value *floatOf(Value *Bits) { return B.CreateBitCast(Bits, B.getFloatTy()); }
  Value *ifBelow(Value *V, uint32_t Limit, Value *Then, Value *Else) {
    return B.CreateSelect(B.CreateICmpULT(V, B.getInt32(Limit)), Then, Else);
  }

  Value *widen(Value *Half) {
    Value *Bits = B.CreateZExt(partsOf(Half).front(), B.getInt32Ty());
    if (Half->getType()->isBFloatTy())
      return floatOf(B.CreateShl(Bits, 16));
    Value *Magnitude = B.CreateAnd(Bits, HalfSign - 1);
    Value *Moved = B.CreateShl(Magnitude, ExtraBits);
    Value *Subnormal = B.CreateFMul(B.CreateUIToFP(Magnitude, B.getFloatTy()),
                                    ConstantFP::get(B.getFloatTy(), 0x1p-24));
    Value *Result = ifBelow(Magnitude, HalfInfinity,
                            B.CreateAdd(Moved, B.getInt32(ExtraBias)),
                            B.CreateOr(Moved, FloatInfinity));
    Result = ifBelow(Magnitude, 1 << 10, bitsOf(Subnormal), Result);
    return floatOf(
        B.CreateOr(Result, B.CreateShl(B.CreateAnd(Bits, HalfSign), 16)));
  }

  /// Truncates and keeps any lost bits in the lowest one, so that rounding the
  /// float gives what rounding the double would.
  Value *roundToOdd(Value *Double) {
    Value *Nearest = B.CreateFPTrunc(Double, B.getFloatTy());
    Value *Back = B.CreateFPExt(Nearest, B.getDoubleTy());
    Value *RoundedAway =
        B.CreateICmpUGT(B.CreateBitCast(Back, B.getInt64Ty()),
                        B.CreateBitCast(Double, B.getInt64Ty()));
    Value *Truncated =
        B.CreateSub(bitsOf(Nearest), B.CreateZExt(RoundedAway, B.getInt32Ty()));
    return B.CreateSelect(B.CreateFCmpONE(Back, Double),
                          B.CreateOr(Truncated, 1), bitsOf(Nearest));
  }

  /// Shifts right, rounding to nearest with ties to even.
  Value *dropBits(Value *Bits, uint32_t Count) {
    Value *Bias = B.CreateAdd(B.CreateAnd(B.CreateLShr(Bits, Count), 1),
                              B.getInt32((1 << (Count - 1)) - 1));
    return B.CreateLShr(B.CreateAdd(Bits, Bias), Count);
  }

  Value *toHalfMagnitude(Value *Magnitude) {
    // Adding 0.5 leaves a subnormal half's rounded bits at the fraction's end.
    Value *Half = ConstantFP::get(B.getFloatTy(), 0.5);
    Value *Subnormal = B.CreateSub(
        bitsOf(B.CreateFAdd(floatOf(Magnitude), Half)), bitsOf(Half));
    Value *Normal =
        dropBits(B.CreateSub(Magnitude, B.getInt32(ExtraBias)), ExtraBits);
    return ifBelow(Magnitude, bit_cast<uint32_t>(0x1p-14F), Subnormal,
                   ifBelow(Magnitude, bit_cast<uint32_t>(0x1p16F), Normal,
                           B.getInt32(HalfInfinity)));
  }

  Value *narrow(Value *Wide, Type *T) {
    Value *Bits =
        Wide->getType()->isFloatTy() ? bitsOf(Wide) : roundToOdd(Wide);
    Value *Magnitude = B.CreateAnd(Bits, FloatMagnitude);
    Value *NaN =
        B.CreateZExt(split(ConstantFP::getQNaN(T)).front(), B.getInt32Ty());
    Value *Result = ifBelow(Magnitude, FloatInfinity + 1,
                            T->isHalfTy() ? toHalfMagnitude(Magnitude)
                                          : dropBits(Magnitude, 16),
                            NaN);
    Value *Sign = B.CreateAnd(B.CreateLShr(Bits, 16), HalfSign);
    return B.CreateTrunc(B.CreateOr(Result, Sign), B.getInt16Ty());
  }
};

} // namespace

void hipshot::spirv::lowerHalves(Function &F) { HalfRewriter(F).run(); }
