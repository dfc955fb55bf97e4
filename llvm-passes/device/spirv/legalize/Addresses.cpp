// Memory is addressed in bytes. An element's address becomes a byte offset, a
// pointer in memory or in a comparison becomes a 64-bit integer, and a local
// variable becomes an array of integers.
#include "device/spirv/Alignment.h"
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Expand.h"

#include "llvm/Analysis/Utils/Local.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

/// The emitter keeps a variable's alignment in a signed byte.
constexpr Align MaxVariableAlignment = Align::Constant<64>();

Value *asIntegers(IRBuilder<> &B, AllocaInst &Variable) {
  if (!Variable.isStaticAlloca())
    return nullptr;
  Align Wanted = Variable.getAlign();
  Align Given = std::min(Wanted, MaxVariableAlignment);
  uint64_t Size = *Variable.getAllocationSize(Variable.getDataLayout()) +
                  Wanted.value() - Given.value();
  uint64_t Element = std::min<uint64_t>(Variable.getAlign().value(), 8);
  AllocaInst *Storage = B.CreateAlloca(
      ArrayType::get(B.getIntNTy(Element * 8),
                     std::max<uint64_t>(divideCeil(Size, Element), 1)));
  Storage->setAlignment(Given);
  return Given == Wanted ? Storage : alignUp(B, Storage, Wanted);
}

/// SPIR-V casts only between generic pointers and private, shared or global
/// ones. A constant, such as null, keeps its value.
Value *castSpace(IRBuilder<> &B, AddrSpaceCastInst &Cast) {
  unsigned From = Cast.getSrcAddressSpace(), To = Cast.getDestAddressSpace();
  Value *Pointer = Cast.getPointerOperand();
  if (isa<ConstantPointerNull>(Pointer))
    return Constant::getNullValue(Cast.getType());
  if (auto *Number = dyn_cast<IntToPtrInst>(Pointer);
      Number && isa<ConstantInt>(Number->getOperand(0)))
    return B.CreateIntToPtr(Number->getOperand(0), Cast.getType());
  if (From == GenericSpace || To == GenericSpace)
    return nullptr;
  return B.CreateAddrSpaceCast(
      B.Insert(new AddrSpaceCastInst(Pointer, B.getPtrTy(GenericSpace))),
      Cast.getType());
}

Value *expandAddress(IRBuilder<> &B, Instruction &I) {
  Type *Number = B.getInt64Ty();
  auto NumberOf = [&](unsigned Index) {
    return B.CreatePtrToInt(I.getOperand(Index), Number);
  };
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return asIntegers(B, *Variable);
  if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
    return castSpace(B, *Cast);
  if (isa<GetElementPtrInst>(I))
    return B.CreatePtrAdd(I.getOperand(0),
                          emitGEPOffset(&B, I.getDataLayout(), &I));
  if (isa<PtrToAddrInst>(I) || (isa<PtrToIntInst>(I) && I.getType() != Number))
    return B.CreateZExtOrTrunc(NumberOf(0), I.getType());
  if (isa<IntToPtrInst>(I) && I.getOperand(0)->getType() != Number)
    return B.CreateIntToPtr(B.CreateZExtOrTrunc(I.getOperand(0), Number),
                            I.getType());
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && I.getType()->isPointerTy())
    return B.CreateIntToPtr(
        B.CreateAlignedLoad(Number, Load->getPointerOperand(), Load->getAlign(),
                            Load->isVolatile()),
        I.getType());

  if (!isa<StoreInst, ICmpInst>(I) ||
      !I.getOperand(0)->getType()->isPointerTy())
    return nullptr;
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return B.CreateAlignedStore(NumberOf(0), Store->getPointerOperand(),
                                Store->getAlign(), Store->isVolatile());
  return B.CreateICmp(cast<ICmpInst>(I).getPredicate(), NumberOf(0),
                      NumberOf(1));
}

} // namespace

void hipshot::spirv::lowerAddresses(Function &F) {
  expandEach(F, expandAddress);
}
