// Structs, arrays and vectors become their scalars. Only a built-in's operands
// and result keep such a type.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/TypeRewriter.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace {

bool isComposite(Type *T) { return T->isAggregateType() || T->isVectorTy(); }

unsigned memberCount(Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return Vector->getNumElements();
  return T->isStructTy() ? T->getStructNumElements() : T->getArrayNumElements();
}

Type *memberType(Type *T, uint64_t Index) {
  return GetElementPtrInst::getTypeAtIndex(T, Index);
}

size_t scalarCount(Type *T) {
  if (!isComposite(T))
    return 1;
  if (!T->isStructTy())
    return memberCount(T) * scalarCount(memberType(T, 0));
  return sum_of(map_range(T->subtypes(), scalarCount));
}

/// Where a nested member's scalars start among those of T.
size_t firstScalar(Type *T, ArrayRef<unsigned> Path) {
  size_t First = 0;
  for (unsigned Index : Path) {
    First +=
        T->isStructTy()
            ? sum_of(map_range(T->subtypes().take_front(Index), scalarCount))
            : Index * scalarCount(memberType(T, 0));
    T = memberType(T, Index);
  }
  return First;
}

/// One lane's type in the result of a lane-wise operation.
Type *laneType(Type *T) {
  if (!T->isStructTy())
    return T->getScalarType();
  return StructType::get(T->getContext(),
                         to_vector(map_range(T->subtypes(), laneType)));
}

class CompositeRewriter : public hipshot::spirv::TypeRewriter {
public:
  using TypeRewriter::TypeRewriter;

private:
  bool isIllegal(Type *T) const override { return isComposite(T); }

  Parts split(Value *V) override {
    Type *T = V->getType();
    // One poison lane would spoil all the lanes that a bitcast joins it with.
    if (!isComposite(T))
      return {isa<UndefValue>(V) ? Constant::getNullValue(T) : V};
    Parts Scalars;
    for (unsigned Index : seq(memberCount(T)))
      Scalars.append(split(T->isVectorTy() ? B.CreateExtractElement(V, Index)
                                           : B.CreateExtractValue(V, Index)));
    return Scalars;
  }

  Value *join(ArrayRef<Value *> Scalars, Type *T) override {
    if (!isComposite(T))
      return Scalars.front();
    Value *Whole = Constant::getNullValue(T);
    for (unsigned Index : seq(memberCount(T))) {
      Value *Member =
          join(Scalars.drop_front(firstScalar(T, Index)), memberType(T, Index));
      Whole = T->isVectorTy() ? B.CreateInsertElement(Whole, Member, Index)
                              : B.CreateInsertValue(Whole, Member, Index);
    }
    return Whole;
  }

  std::optional<Parts> rewrite(Instruction &I) override {
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return load(*Load, I.getType(), 0);
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      Value *Stored = Store->getValueOperand();
      store(*Store, partsOf(Stored), Stored->getType(), 0);
      return Parts();
    }
    if (isa<ExtractValueInst, InsertValueInst>(I))
      return accessMember(I);
    if (isa<ExtractElementInst, InsertElementInst>(I))
      return accessLane(I);
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
      return shuffle(*Shuffle);
    if (isa<BitCastInst>(I))
      return fromBits(toBits(partsOf(I.getOperand(0))), I.getType());
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      return Call->getCalledFunction()->getName().starts_with(
                 "llvm.vector.reduce.")
                 ? reduce(*Call)
                 : eachLane(I);
    if (isa<CallBase>(I) || I.isTerminator())
      return std::nullopt;
    return eachLane(I);
  }

  /// The lanes of such a vector are not whole bytes apart.
  bool isBitPacked(Type *T) const {
    return T->isVectorTy() && !Layout.typeSizeEqualsStoreSize(memberType(T, 0));
  }

  uint64_t memberOffset(Type *T, unsigned Index) const {
    if (auto *Struct = dyn_cast<StructType>(T))
      return Layout.getStructLayout(Struct)->getElementOffset(Index);
    return Index * (T->isVectorTy()
                        ? Layout.getTypeStoreSize(memberType(T, 0))
                        : Layout.getTypeAllocSize(memberType(T, 0)));
  }

  Parts load(LoadInst &Whole, Type *T, uint64_t Offset) {
    if (!isComposite(T))
      return {loadAt(Whole, T, Offset)};
    if (isBitPacked(T))
      return fromBits(
          loadAt(Whole, B.getIntNTy(T->getPrimitiveSizeInBits()), Offset), T);
    Parts Scalars;
    for (unsigned Index : seq(memberCount(T)))
      Scalars.append(
          load(Whole, memberType(T, Index), Offset + memberOffset(T, Index)));
    return Scalars;
  }

  void store(StoreInst &Whole, ArrayRef<Value *> Scalars, Type *T,
             uint64_t Offset) {
    if (!isComposite(T))
      return storeAt(Whole, Scalars.front(), Offset);
    if (isBitPacked(T))
      return storeAt(Whole, toBits(Scalars.take_front(memberCount(T))), Offset);
    for (unsigned Index : seq(memberCount(T)))
      store(Whole, Scalars.drop_front(firstScalar(T, Index)),
            memberType(T, Index), Offset + memberOffset(T, Index));
  }

  Value *toBits(ArrayRef<Value *> Lanes) {
    uint64_t Width = Lanes.front()->getType()->getPrimitiveSizeInBits();
    Type *Whole = B.getIntNTy(Width * Lanes.size());
    Value *Bits = Constant::getNullValue(Whole);
    for (auto [Index, Lane] : enumerate(Lanes)) {
      Value *Wide =
          B.CreateZExt(B.CreateBitCast(Lane, B.getIntNTy(Width)), Whole);
      Bits = B.CreateOr(Bits, B.CreateShl(Wide, Index * Width));
    }
    return Bits;
  }

  Parts fromBits(Value *Bits, Type *T) {
    uint64_t Width = T->getScalarSizeInBits();
    Parts Lanes;
    for (uint64_t Index : seq(scalarCount(T)))
      Lanes.push_back(B.CreateBitCast(
          B.CreateTrunc(B.CreateLShr(Bits, Index * Width), B.getIntNTy(Width)),
          T->getScalarType()));
    return Lanes;
  }

  Parts accessMember(Instruction &I) {
    Type *T = I.getOperand(0)->getType();
    Parts Scalars = partsOf(I.getOperand(0));
    if (auto *Extract = dyn_cast<ExtractValueInst>(&I))
      return Parts(ArrayRef(Scalars).slice(
          firstScalar(T, Extract->getIndices()), scalarCount(I.getType())));
    copy(partsOf(I.getOperand(1)),
         Scalars.begin() +
             firstScalar(T, cast<InsertValueInst>(I).getIndices()));
    return Scalars;
  }

  Parts accessLane(Instruction &I) {
    Parts Lanes = partsOf(I.getOperand(0));
    Value *Wanted = B.CreateZExtOrTrunc(I.getOperand(I.getNumOperands() - 1),
                                        B.getInt32Ty());
    auto IfWanted = [&](size_t Index, Value *Then, Value *Else) {
      if (auto *Fixed = dyn_cast<ConstantInt>(Wanted))
        return Fixed->equalsInt(Index) ? Then : Else;
      return B.CreateSelect(B.CreateICmpEQ(Wanted, B.getInt32(Index)), Then,
                            Else);
    };
    if (isa<InsertElementInst>(I)) {
      for (auto [Index, Lane] : enumerate(Lanes))
        Lane = IfWanted(Index, I.getOperand(1), Lane);
      return Lanes;
    }
    Value *Found = Lanes.front();
    for (auto [Index, Lane] : drop_begin(enumerate(Lanes)))
      Found = IfWanted(Index, Lane, Found);
    return {Found};
  }

  Parts shuffle(ShuffleVectorInst &Shuffle) {
    Parts Source = partsOf(Shuffle.getOperand(0)), Lanes;
    Source.append(partsOf(Shuffle.getOperand(1)));
    for (int Index : Shuffle.getShuffleMask())
      Lanes.push_back(Source[std::max(Index, 0)]);
    return Lanes;
  }

  /// In order, after the start value that floating-point sums and products
  /// take.
  Parts reduce(IntrinsicInst &Call) {
    Parts Terms;
    for (Value *Argument : Call.args())
      Terms.append(partsOf(Argument));
    unsigned Opcode = getArithmeticReductionInstruction(Call.getIntrinsicID());
    Value *Total = Terms.front();
    for (Value *Term : drop_begin(Terms))
      Total = Instruction::isBinaryOp(Opcode)
                  ? B.CreateBinOp(Instruction::BinaryOps(Opcode), Total, Term)
                  : B.CreateBinaryIntrinsic(
                        getMinMaxReductionIntrinsicOp(Call.getIntrinsicID()),
                        Total, Term);
    return {Total};
  }

  std::optional<Parts> eachLane(Instruction &I) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    Type *T = I.getType();
    Type *Vector = T->isStructTy() ? memberType(T, 0) : T;
    if (!Vector->isVectorTy() ||
        (Call && !isTriviallyScalarizable(Call->getIntrinsicID(), nullptr)))
      return std::nullopt;

    SmallVector<Parts> Operands;
    for (Value *Operand : Call ? Call->args() : I.operands())
      Operands.push_back(partsOf(Operand));
    unsigned Count = memberCount(Vector);
    Parts Scalars(scalarCount(T));
    for (unsigned Lane : seq(Count)) {
      Parts Inputs;
      for (const Parts &Operand : Operands)
        Inputs.push_back(Operand[Operand.size() == 1 ? 0 : Lane]);
      Value *Result =
          Call ? B.CreateIntrinsic(laneType(T), Call->getIntrinsicID(), Inputs)
               : cloneWith(I, Inputs);
      for (auto [Member, Scalar] : enumerate(split(Result)))
        Scalars[Member * Count + Lane] = Scalar;
    }
    return Scalars;
  }

  Value *cloneWith(Instruction &I, ArrayRef<Value *> Inputs) {
    Instruction *Lane = I.clone();
    Lane->mutateType(I.getType()->getScalarType());
    copy(Inputs, Lane->op_begin());
    return B.Insert(Lane);
  }
};

} // namespace

void hipshot::spirv::splitComposites(Function &F) {
  CompositeRewriter(F).run();
}
