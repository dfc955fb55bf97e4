#include "device/specialize/Inputs.h"

#include "KernelLayout.h"
#include "device/Target.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

/// Where in the block Load reads, if it reads an argument as the host gave it.
static std::optional<uint64_t> blockOffsetOf(const LoadInst &Load) {
  const DataLayout &DL = Load.getDataLayout();
  APInt Offset(DL.getIndexTypeSizeInBits(Load.getPointerOperandType()), 0);
  const auto *Struct = dyn_cast<Argument>(
      Load.getPointerOperand()->stripAndAccumulateConstantOffsets(
          DL, Offset, /*AllowNonInbounds=*/true));
  if (!Load.isSimple() || !Struct || !Struct->hasPointeeInMemoryValueAttr() ||
      !Struct->onlyReadsMemory() || Offset.isNegative() ||
      Offset.getZExtValue() + DL.getTypeStoreSize(Load.getType()) >
          DL.getTypeAllocSize(Struct->getPointeeInMemoryValueType()))
    return std::nullopt;
  return getBlockOffset(*Struct) + Offset.getZExtValue();
}

/// A null pointer is folded only into tests. Were it folded into an access, the
/// optimiser would remove the fault that the program is owed.
static void addPointer(Value &Pointer, uint32_t Offset,
                       const LaunchPattern &Pattern, KnownInputs &Found) {
  ArgumentBits Null = exactBits(Offset, sizeof(void *), 0);
  if (Pattern.get(Offset, Null.Size, Null.Mask) != 0) {
    if (Pattern.get(Offset, Null.Size, VectorAlignment - 1) == 0)
      Found.AlignedPointers[&Pointer] = Offset;
    return;
  }
  SmallVector<User *> Users(Pointer.users());
  for (User *U : Pointer.users())
    if (auto *Cast = dyn_cast<AddrSpaceCastInst>(U);
        Cast &&
        is_contained({Cast->getSrcAddressSpace(), Cast->getDestAddressSpace()},
                     GlobalSpace))
      append_range(Users, U->users());
  for (User *U : Users)
    if (auto *Test = dyn_cast<ICmpInst>(U);
        Test && Test->isEquality() &&
        isa<ConstantPointerNull>(Test->getOperand(1)->stripPointerCasts()))
      Found.Constants[Test] = {
          ConstantInt::getBool(Test->getType(), Test->isTrueWhenEqual()),
          std::nullopt, Null};
}

static void addArgument(Value &Given, uint64_t Offset, const DataLayout &DL,
                        const LaunchPattern &Pattern, KnownInputs &Found) {
  Type *T = Given.getType();
  uint64_t Size = DL.getTypeStoreSize(T);
  if (Given.use_empty() || !has_single_bit(Size) || Size > sizeof(uint64_t) ||
      Offset + Size > Pattern.Bytes.size())
    return;
  if (T->isPointerTy()) {
    if (Size == sizeof(void *))
      addPointer(Given, Offset, Pattern, Found);
    return;
  }
  unsigned Width = T->getPrimitiveSizeInBits();
  std::optional<uint64_t> Bits =
      Pattern.get(Offset, Size, exactBits(Offset, Size, 0).Mask);
  if (Width != 0 && Bits && isUIntN(Width, *Bits))
    Found.Constants[&Given] = {
        ConstantExpr::getBitCast(
            ConstantInt::get(T->getContext(), APInt(Width, *Bits)), T),
        std::nullopt, exactBits(Offset, Size, *Bits)};
}

KnownInputs hipshot::findKnownInputs(Function &Kernel,
                                     const LaunchPattern &Pattern) {
  const DataLayout &DL = Kernel.getDataLayout();
  KnownInputs Found;
  for (Argument &Parameter : Kernel.args())
    if (!Parameter.hasPointeeInMemoryValueAttr())
      addArgument(Parameter, getBlockOffset(Parameter), DL, Pattern, Found);
  for (Instruction &I : instructions(Kernel)) {
    if (std::optional<Coordinate> Read = coordinateOf(I)) {
      uint32_t Extent = Read->extentIn(Pattern);
      if (Read->IsIndex
              ? Extent == 1
              : Extent != 0 &&
                    isUIntN(I.getType()->getIntegerBitWidth(), Extent))
        Found.Constants[&I] = {
            ConstantInt::get(I.getType(), Read->IsIndex ? 0 : Extent),
            Read,
            {}};
    } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
      if (std::optional<uint64_t> Offset = blockOffsetOf(*Load))
        addArgument(I, *Offset, DL, Pattern, Found);
    }
  }
  return Found;
}
