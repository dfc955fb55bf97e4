#include "device/spirv/abi/check/Vectors.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace hipshot::spirv {

/// The element of the HIP vector that Pointer plainly points to, or null.
static Type *vectorElementAt(const Value *Pointer) {
  while (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer))
    Pointer = Cast->getPointerOperand();
  Type *Ty = nullptr;
  if (const auto *Local = dyn_cast<AllocaInst>(Pointer))
    Ty = Local->getAllocatedType();
  else if (const auto *Step = dyn_cast<GEPOperator>(Pointer))
    Ty = Step->getResultElementType();
  const auto *Record = dyn_cast_or_null<StructType>(Ty);
  if (!Record || Record->isLiteral() ||
      !Record->getName().starts_with("struct.HIP_vector_type"))
    return nullptr;
  while (Ty->isAggregateType())
    Ty = Ty->getContainedType(0);
  return Ty->isIntegerTy() || Ty->isFloatTy() || Ty->isDoubleTy() ? Ty
                                                                  : nullptr;
}

bool moveAsVector(MemTransferInst &Copy) {
  Type *Element = vectorElementAt(Copy.getRawDest());
  if (!Element)
    Element = vectorElementAt(Copy.getRawSource());
  const auto *Bytes = dyn_cast<ConstantInt>(Copy.getLength());
  if (!Element || !Bytes || Copy.isVolatile())
    return false;
  const Align From = Copy.getSourceAlign().valueOrOne(),
              To = Copy.getDestAlign().valueOrOne();
  const uint64_t Size = Bytes->getZExtValue(),
                 ElementSize = Copy.getDataLayout().getTypeStoreSize(Element);
  if ((Size != 2 * ElementSize && Size != 4 * ElementSize) ||
      std::min(From, To).value() < Size)
    return false;
  IRBuilder<> Builder(&Copy);
  Builder.CreateAlignedStore(
      Builder.CreateAlignedLoad(
          FixedVectorType::get(Element, Size / ElementSize),
          Copy.getRawSource(), From),
      Copy.getRawDest(), To);
  Copy.eraseFromParent();
  return true;
}

} // namespace hipshot::spirv
