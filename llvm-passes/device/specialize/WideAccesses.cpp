#include "device/specialize/WideAccesses.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hipshot;

namespace {

/// What is known of a number's or an address's lowest bits in the first turn of
/// each loop that adds a constant to it. Unrolling makes that every turn.
struct LowBits {
  static constexpr unsigned Enough = ConstantLog2<VectorAlignment>();

  unsigned Zeros = 0;
  /// Whether it grows by a constant in a loop.
  bool Steps = false;

  LowBits operator+(LowBits Other) const {
    return {std::min(Zeros, Other.Zeros), Steps || Other.Steps};
  }
  LowBits operator*(LowBits Other) const {
    return {std::min(Zeros + Other.Zeros, Enough), Steps || Other.Steps};
  }
  static LowBits of(uint64_t Number) {
    return {std::min<unsigned>(countr_zero(Number), Enough)};
  }
};

class LowBitFinder {
public:
  LowBitFinder(const KnownInputs &Inputs, const LoopInfo &Loops)
      : Inputs(Inputs), Loops(Loops) {}

  LowBits of(Value *V, unsigned Depth = 0) {
    constexpr unsigned MaxDepth = 24;
    if (!Found.try_emplace(V).second || Depth == MaxDepth)
      return Found[V];
    LowBits Bits = find(V, Depth + 1);
    return Found[V] = Bits;
  }

private:
  LowBits find(Value *V, unsigned Depth);
  LowBits ofPhi(PHINode &Phi, unsigned Depth);

  const KnownInputs &Inputs;
  const LoopInfo &Loops;
  DenseMap<Value *, LowBits> Found;
};

} // namespace

LowBits LowBitFinder::ofPhi(PHINode &Phi, unsigned Depth) {
  const Loop *Around = Loops.isLoopHeader(Phi.getParent())
                           ? Loops.getLoopFor(Phi.getParent())
                           : nullptr;
  LowBits Bits{LowBits::Enough};
  for (Use &Incoming : Phi.incoming_values()) {
    auto *Next = dyn_cast<Instruction>(Incoming);
    if (!Around || !Around->contains(Phi.getIncomingBlock(Incoming)))
      Bits = Bits + of(Incoming, Depth);
    else if (!Next || Next->getNumOperands() != 2 ||
             !is_contained(Next->operands(), &Phi) ||
             !(isa<GetElementPtrInst>(Next) ||
               Next->getOpcode() == Instruction::Add))
      return {};
    else if (auto *Step = dyn_cast<ConstantInt>(Next->getOperand(1));
             Step && Around->isInnermost() &&
             Step->getValue().ult(isa<GetElementPtrInst>(Next) ? VectorAlignment
                                                               : 2))
      Bits.Steps = true;
    else
      Bits = Bits + of(Next->getOperand(Next->getOperand(0) == &Phi), Depth);
  }
  return Bits;
}

LowBits LowBitFinder::find(Value *V, unsigned Depth) {
  if (Inputs.AlignedPointers.contains(V))
    return {LowBits::Enough};
  if (const auto *Known = Inputs.Constants.find(V);
      Known != Inputs.Constants.end())
    V = Known->second.Value;
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return {std::min(Number->getValue().countr_zero(), LowBits::Enough)};
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return {};
  auto Operand = [&](unsigned Index) {
    return of(I->getOperand(Index), Depth);
  };
  switch (I->getOpcode()) {
  case Instruction::Add:
  case Instruction::Or:
  case Instruction::Sub:
    return Operand(0) + Operand(1);
  case Instruction::Mul:
    return {(Operand(0) * Operand(1)).Zeros};
  case Instruction::And:
    return {std::max(Operand(0).Zeros, Operand(1).Zeros)};
  case Instruction::Shl: {
    auto *Amount = dyn_cast<ConstantInt>(I->getOperand(1));
    return {(Operand(0) *
             LowBits{Amount ? unsigned(Amount->getLimitedValue(64)) : 0})
                .Zeros};
  }
  case Instruction::AddrSpaceCast:
  case Instruction::Freeze:
  case Instruction::SExt:
  case Instruction::Trunc:
  case Instruction::ZExt:
    return Operand(0);
  case Instruction::PHI:
    return ofPhi(*cast<PHINode>(I), Depth);
  case Instruction::GetElementPtr: {
    auto *Address = cast<GetElementPtrInst>(I);
    SmallMapVector<Value *, APInt, 4> Indices;
    unsigned Width = I->getDataLayout().getIndexTypeSizeInBits(I->getType());
    APInt Offset(Width, 0);
    if (!Address->collectOffset(I->getDataLayout(), Width, Indices, Offset))
      return {};
    LowBits Bits = Operand(0) + LowBits::of(Offset.getZExtValue());
    for (auto &[Index, Scale] : Indices)
      Bits = Bits + of(Index, Depth) * LowBits::of(Scale.getZExtValue());
    return Bits;
  }
  default:
    return {};
  }
}

SmallVector<WidenableAccess>
hipshot::findWidenableAccesses(Function &Kernel, const KnownInputs &Inputs,
                               const LoopInfo &Loops) {
  SmallVector<WidenableAccess> Found;
  if (Inputs.AlignedPointers.empty())
    return Found;
  LowBitFinder Finder(Inputs, Loops);
  auto PointerOf = [&](Value *Address) -> Value * {
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Address, Objects, nullptr, /*MaxLookup=*/0);
    auto *Object = const_cast<Value *>(Objects.front());
    return Objects.size() == 1 && Inputs.AlignedPointers.contains(Object)
               ? Object
               : nullptr;
  };
  auto AlignmentOf = [&](Value *Address) {
    return Align(uint64_t{1} << Finder.of(Address).Zeros);
  };

  for (BasicBlock &Block : Kernel) {
    // Loads apart from stores, by pointer.
    MapVector<std::pair<Value *, unsigned>, SmallVector<Instruction *>> Groups;
    for (Instruction &I : Block) {
      if (I.isVolatile() || I.isAtomic())
        continue;
      if (auto *Copy = dyn_cast<MemIntrinsic>(&I)) {
        for (Use &Address : Copy->args())
          if (Value *Pointer = Address->getType()->isPointerTy()
                                   ? PointerOf(Address)
                                   : nullptr;
              Pointer &&
              AlignmentOf(Address) >
                  Copy->getParamAlign(Address.getOperandNo()).valueOrOne())
            Found.append(2, {&I, Pointer});
      } else if (Value *Address = getLoadStorePointerOperand(&I)) {
        if (Value *Pointer = PointerOf(Address))
          Groups[{Pointer, I.getOpcode()}].push_back(&I);
      }
    }
    for (auto &[Key, Accesses] : Groups) {
      // Neighbours are at addresses that are not all as well aligned.
      bool HasFollowers = false;
      SmallVector<Instruction *> Leaders;
      for (Instruction *Access : Accesses) {
        Value *Address = getLoadStorePointerOperand(Access);
        Align Possible = AlignmentOf(Address);
        HasFollowers |= Finder.of(Address).Steps || Possible < VectorAlignment;
        if (Possible > getLoadStoreAlignment(Access) &&
            Possible > Kernel.getDataLayout().getTypeStoreSize(
                           getLoadStoreType(Access)) &&
            (Accesses.size() > 1 || Finder.of(Address).Steps))
          Leaders.push_back(Access);
      }
      if (HasFollowers)
        for (Instruction *Access : Leaders)
          Found.push_back({Access, Key.first});
    }
  }
  return Found;
}
