// A SPIR-V boolean is not an integer: it has only logic, selection and
// branches. Anything else on i1 is done on a wider integer.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Expand.h"

using namespace llvm;

namespace {

bool isBoolean(const Value *V) { return V->getType()->isIntegerTy(1); }

Value *toInteger(IRBuilder<> &B, Value *Boolean, Type *T, bool Signed) {
  return B.CreateSelect(Boolean, ConstantInt::getSigned(T, Signed ? -1 : 1),
                        Constant::getNullValue(T));
}

Value *lowestBit(IRBuilder<> &B, Value *V) {
  return B.CreateIsNotNull(B.CreateAnd(V, 1));
}

Value *expandCast(IRBuilder<> &B, CastInst &Cast) {
  Value *V = Cast.getOperand(0);
  Type *T = Cast.getType();
  if (isa<ZExtInst, SExtInst>(Cast))
    return toInteger(B, V, T, isa<SExtInst>(Cast));
  if (isa<TruncInst>(Cast))
    return lowestBit(B, V);
  if (isBoolean(&Cast))
    return lowestBit(B, B.CreateCast(Cast.getOpcode(), V, B.getInt32Ty()));
  return B.CreateCast(Cast.getOpcode(),
                      toInteger(B, V, B.getInt32Ty(), isa<SIToFPInst>(Cast)),
                      T);
}

Value *expandBoolean(IRBuilder<> &B, Instruction &I) {
  if (I.getNumOperands() == 0 ||
      (!isBoolean(&I) && !isBoolean(I.getOperand(0))))
    return nullptr;
  auto Widened = [&](unsigned Index, Type *T, bool Signed = false) {
    return toInteger(B, I.getOperand(Index), T, Signed);
  };
  Type *Byte = B.getInt8Ty(), *Word = B.getInt32Ty();
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return expandCast(B, *Cast);
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return lowestBit(B,
                     B.CreateAlignedLoad(Byte, Load->getPointerOperand(),
                                         Load->getAlign(), Load->isVolatile()));
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return B.CreateAlignedStore(Widened(0, Byte), Store->getPointerOperand(),
                                Store->getAlign(), Store->isVolatile());
  if (auto *Compare = dyn_cast<ICmpInst>(&I);
      Compare && isBoolean(I.getOperand(0)))
    return B.CreateICmp(Compare->getPredicate(),
                        Widened(0, Word, Compare->isSigned()),
                        Widened(1, Word, Compare->isSigned()));
  // With one bit, signed and unsigned arithmetic agree wherever defined.
  if (isa<BinaryOperator>(I) && !I.isBitwiseLogicOp())
    return lowestBit(B, B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(),
                                      Widened(0, Word), Widened(1, Word)));
  return nullptr;
}

} // namespace

void hipshot::spirv::lowerBooleans(Function &F) {
  expandEach(F, expandBoolean);
}
