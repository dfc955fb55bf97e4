// SPIR-V has integers of 8, 16, 32 and 64 bits. Any other width, booleans
// apart, grows to 32 bits or to a multiple of 64, with the added bits zero.
// Loads and stores touch only the bytes that they did before.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/TypeRewriter.h"

using namespace llvm;

namespace {

class OddIntegerRewriter : public hipshot::spirv::TypeRewriter {
public:
  using TypeRewriter::TypeRewriter;

private:
  bool isIllegal(Type *T) const override {
    return T->isIntegerTy() && T->getIntegerBitWidth() % 64 != 0 &&
           !is_contained({1U, 8U, 16U, 32U}, T->getIntegerBitWidth());
  }
  Parts split(Value *V) override {
    return {B.CreateZExt(V, grown(V->getType()))};
  }
  Value *join(ArrayRef<Value *> Grown, Type *T) override {
    return B.CreateTrunc(Grown.front(), T);
  }

  std::optional<Parts> rewrite(Instruction &I) override {
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      store(*Store);
      return Parts();
    }
    Value *Result = compute(I);
    if (!Result)
      return std::nullopt;
    if (isIllegal(I.getType()))
      Result = B.CreateAnd(
          Result, APInt::getLowBitsSet(Result->getType()->getIntegerBitWidth(),
                                       I.getType()->getIntegerBitWidth()));
    return Parts{Result};
  }

  /// The added bits of the result may hold anything.
  Value *compute(Instruction &I) {
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return load(*Load);
    bool Signed = readsSign(I);
    if (auto *Compare = dyn_cast<ICmpInst>(&I))
      return B.CreateICmp(Compare->getPredicate(), operand(I, 0, Signed),
                          operand(I, 1, Signed));
    if (auto *Binary = dyn_cast<BinaryOperator>(&I))
      return B.CreateBinOp(Binary->getOpcode(), operand(I, 0, Signed),
                           operand(I, 1, Signed && !I.isShift()));
    if (isa<TruncInst, ZExtInst, SExtInst>(I))
      return B.CreateIntCast(operand(I, 0, Signed), grown(I.getType()), Signed);
    if (isa<CastInst>(I) && !isa<BitCastInst>(I))
      return B.CreateCast(cast<CastInst>(I).getOpcode(), operand(I, 0, Signed),
                          grown(I.getType()));
    return nullptr;
  }

  static bool readsSign(const Instruction &I) {
    if (auto *Compare = dyn_cast<ICmpInst>(&I))
      return Compare->isSigned();
    return isa<SExtInst, SIToFPInst>(I) ||
           is_contained(
               {Instruction::SDiv, Instruction::SRem, Instruction::AShr},
               I.getOpcode());
  }

  Type *grown(Type *T) {
    if (!isIllegal(T))
      return T;
    unsigned Width = T->getIntegerBitWidth();
    return B.getIntNTy(Width < 32 ? 32 : alignTo(Width, 64));
  }

  Value *operand(Instruction &I, unsigned Index, bool Signed) {
    Type *T = I.getOperand(Index)->getType();
    Value *Grown = partsOf(I.getOperand(Index)).front();
    if (!Signed || !isIllegal(T))
      return Grown;
    unsigned Added = grown(T)->getIntegerBitWidth() - T->getIntegerBitWidth();
    return B.CreateAShr(B.CreateShl(Grown, Added), Added);
  }

  /// Covers T's bytes with legal integers, given by offset and type.
  SmallVector<std::pair<uint64_t, Type *>> piecesOf(Type *T) {
    SmallVector<std::pair<uint64_t, Type *>> Pieces;
    for (uint64_t Offset = 0, Size = Layout.getTypeStoreSize(T);
         Offset < Size;) {
      uint64_t Bytes = std::min<uint64_t>(bit_floor(Size - Offset), 8);
      Pieces.emplace_back(Offset, B.getIntNTy(Bytes * 8));
      Offset += Bytes;
    }
    return Pieces;
  }

  Value *load(LoadInst &Load) {
    Type *Grown = grown(Load.getType());
    Value *Result = Constant::getNullValue(Grown);
    for (auto [Offset, T] : piecesOf(Load.getType()))
      Result = B.CreateOr(
          Result, B.CreateShl(B.CreateZExt(loadAt(Load, T, Offset), Grown),
                              Offset * 8));
    return Result;
  }

  void store(StoreInst &Store) {
    Value *Grown = operand(Store, 0, /*Signed=*/false);
    for (auto [Offset, T] : piecesOf(Store.getValueOperand()->getType()))
      storeAt(Store, B.CreateTrunc(B.CreateLShr(Grown, Offset * 8), T), Offset);
  }
};

} // namespace

void hipshot::spirv::growOddIntegers(Function &F) {
  OddIntegerRewriter(F).run();
}
