// An integer whose width is a multiple of 64 becomes 64-bit limbs, lowest
// first. Division and conversion to and from floating point are gone by now.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Builtins.h"
#include "device/spirv/legalize/TypeRewriter.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

constexpr unsigned LimbBits = 64, LimbBytes = 8;

unsigned limbCount(Type *T) { return T->getIntegerBitWidth() / LimbBits; }

class WideIntegerRewriter : public TypeRewriter {
public:
  using TypeRewriter::TypeRewriter;

private:
  bool isIllegal(Type *T) const override {
    return T->isIntegerTy() && T->getIntegerBitWidth() % LimbBits == 0 &&
           limbCount(T) > 1;
  }

  Parts split(Value *V) override {
    Parts Limbs;
    for (uint64_t Index : seq(limbCount(V->getType())))
      Limbs.push_back(
          B.CreateTrunc(B.CreateLShr(V, Index * LimbBits), B.getInt64Ty()));
    return Limbs;
  }

  Value *join(ArrayRef<Value *> Limbs, Type *T) override {
    Value *Whole = Constant::getNullValue(T);
    for (auto [Index, Limb] : enumerate(Limbs))
      Whole = B.CreateOr(Whole,
                         B.CreateShl(B.CreateZExt(Limb, T), Index * LimbBits));
    return Whole;
  }

  std::optional<Parts> rewrite(Instruction &I) override {
    auto Operand = [&](unsigned Index) { return partsOf(I.getOperand(Index)); };
    Parts Limbs;
    switch (I.getOpcode()) {
    case Instruction::Load:
      for (uint64_t Index : seq(limbCount(I.getType())))
        Limbs.push_back(
            loadAt(cast<LoadInst>(I), B.getInt64Ty(), Index * LimbBytes));
      return Limbs;
    case Instruction::Store:
      for (auto [Index, Limb] : enumerate(Operand(0)))
        storeAt(cast<StoreInst>(I), Limb, Index * LimbBytes);
      return Limbs;
    case Instruction::And:
    case Instruction::Or:
    case Instruction::Xor:
      for (auto [Left, Right] : zip(Operand(0), Operand(1)))
        Limbs.push_back(
            B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Left, Right));
      return Limbs;
    case Instruction::Add:
      return add(Operand(0), Operand(1), /*Carry=*/B.getFalse());
    case Instruction::Sub:
      for (Value *Limb : Operand(1))
        Limbs.push_back(B.CreateNot(Limb));
      return add(Operand(0), Limbs, /*Carry=*/B.getTrue());
    case Instruction::Mul:
      return multiply(Operand(0), Operand(1));
    case Instruction::Shl:
    case Instruction::LShr:
    case Instruction::AShr:
      return shift(I.getOpcode(), Operand(0), Operand(1).front());
    case Instruction::ICmp:
      return Parts{
          compare(cast<ICmpInst>(I).getPredicate(), Operand(0), Operand(1))};
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::SExt:
      return resize(Operand(0), I.getType(), isa<SExtInst>(I));
    default:
      return std::nullopt;
    }
  }

  /// The limb that follows the last.
  Value *extension(const Parts &Limbs, bool Signed) {
    return Signed ? B.CreateAShr(Limbs.back(), LimbBits - 1) : B.getInt64(0);
  }

  Parts resize(Parts Limbs, Type *T, bool Signed) {
    if (!isIllegal(T))
      return {B.CreateTrunc(Limbs.front(), T)};
    Limbs.front() = B.CreateIntCast(Limbs.front(), B.getInt64Ty(), Signed);
    Limbs.resize(limbCount(T), extension(Limbs, Signed));
    return Limbs;
  }

  Parts add(const Parts &Lefts, const Parts &Rights, Value *Carry) {
    Parts Sums;
    for (auto [Left, Right] : zip(Lefts, Rights)) {
      Value *Partial = B.CreateAdd(Left, Right);
      Sums.push_back(B.CreateAdd(Partial, B.CreateZExt(Carry, B.getInt64Ty())));
      Carry = B.CreateOr(B.CreateICmpULT(Partial, Left),
                         B.CreateICmpULT(Sums.back(), Partial));
    }
    return Sums;
  }

  Parts multiply(const Parts &Lefts, const Parts &Rights) {
    size_t Count = Lefts.size();
    const Parts Zero(Count, B.getInt64(0));
    Parts Product = Zero;
    for (auto [Row, Left] : enumerate(Lefts)) {
      Parts Lows = Zero, Highs = Zero;
      for (size_t Index : seq(Row, Count)) {
        Value *Right = Rights[Index - Row];
        Lows[Index] = B.CreateMul(Left, Right);
        if (Index + 1 < Count && Left != Zero[0] && Right != Zero[0])
          Highs[Index + 1] =
              callPureBuiltin(B, "mul_hi", {Left, Right}, Signedness::Unsigned);
      }
      Product = add(add(Product, Lows, B.getFalse()), Highs, B.getFalse());
    }
    return Product;
  }

  /// Whole limbs move in steps of 1, 2, 4... and then bits within them.
  Parts shift(unsigned Opcode, Parts Limbs, Value *Amount) {
    bool Left = Opcode == Instruction::Shl;
    Value *Fill = extension(Limbs, Opcode == Instruction::AShr);
    if (Left)
      std::ranges::reverse(Limbs);
    auto At = [&](size_t Index) {
      return Index < Limbs.size() ? Limbs[Index] : Fill;
    };
    for (size_t Step = 1; Step < Limbs.size(); Step *= 2) {
      Value *Moves = B.CreateIsNotNull(B.CreateAnd(Amount, Step * LimbBits));
      for (auto [Index, Limb] : enumerate(Limbs))
        Limb = B.CreateSelect(Moves, At(Index + Step), Limb);
    }

    auto Out = Left ? Instruction::Shl : Instruction::LShr;
    auto In = Left ? Instruction::LShr : Instruction::Shl;
    Value *Bits = B.CreateAnd(Amount, LimbBits - 1);
    // 64 - Bits in two steps, as a shift by 64 has no defined result.
    Value *Rest = B.CreateXor(Bits, LimbBits - 1);
    for (auto [Index, Limb] : enumerate(Limbs))
      Limb = B.CreateOr(
          B.CreateBinOp(Out, Limb, Bits),
          B.CreateBinOp(In, B.CreateBinOp(In, At(Index + 1), B.getInt64(1)),
                        Rest));
    if (Left)
      std::ranges::reverse(Limbs);
    return Limbs;
  }

  /// The highest limb that differs decides, and only the top one has a sign.
  Value *compare(CmpInst::Predicate Predicate, const Parts &Lefts,
                 const Parts &Rights) {
    Value *Result = B.getInt1(CmpInst::isTrueWhenEqual(Predicate));
    for (auto [Index, Left, Right] : enumerate(Lefts, Rights)) {
      bool Top = Index + 1 == Lefts.size();
      Result = B.CreateSelect(
          B.CreateICmpEQ(Left, Right), Result,
          B.CreateICmp(Top ? Predicate
                           : ICmpInst::getUnsignedPredicate(Predicate),
                       Left, Right));
    }
    return Result;
  }
};

} // namespace

void hipshot::spirv::splitWideIntegers(Function &F) {
  WideIntegerRewriter(F).run();
}
