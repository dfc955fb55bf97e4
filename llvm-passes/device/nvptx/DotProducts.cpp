// Portable code multiplies the four bytes of two words one by one, and adds the
// products. AMD's back end finds its instruction in that, and NVPTX does not.
// So four such products in one sum become a dp4a, and so do a word's four bytes
// alone. This runs before inlining, while a byte still looks as it was written.

#include "device/nvptx/Passes.h"
#include "device/nvptx/Target.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "hipshot-dot-products"

STATISTIC(NumDotProducts, "Number of dot products of bytes found");

namespace {

/// An i32 or a <4 x i8>, and whether its bytes are signed.
using ByteSource = std::pair<Value *, unsigned>;

struct ExtendedByte {
  ByteSource Source;
  uint64_t Index;
};

} // namespace

static std::optional<ExtendedByte> asExtendedByte(Value *V) {
  Value *Narrow, *Word;
  uint64_t Place = 0;
  auto IsShiftedWord = [&](Value *Shifted) {
    if (!match(Shifted, m_Shr(m_Value(Word), m_ConstantInt(Place))))
      Word = Shifted, Place = 0;
    return Word->getType()->isIntegerTy(32) && Place % 8 == 0 && Place < 32;
  };
  if (match(V, m_And(m_Value(Narrow), m_SpecificInt(0xFF))) &&
      IsShiftedWord(Narrow))
    return ExtendedByte{{Word, false}, Place / 8};
  if (!match(V, m_ZExtOrSExt(m_Value(Narrow))) ||
      !Narrow->getType()->isIntegerTy(8))
    return std::nullopt;

  bool IsSigned = isa<SExtInst>(V);
  if (match(Narrow, m_ExtractElt(m_Value(Word), m_ConstantInt(Place))) &&
      Word->getType()->getPrimitiveSizeInBits() == 32 && Place < 4)
    return ExtendedByte{{Word, IsSigned}, Place};
  if (match(Narrow, m_Trunc(m_Value(Narrow))) && IsShiftedWord(Narrow))
    return ExtendedByte{{Word, IsSigned}, Place / 8};
  return std::nullopt;
}

static bool isWordAddition(const Value *V) {
  const auto *Add = dyn_cast<BinaryOperator>(V);
  return Add && Add->getOpcode() == Instruction::Add &&
         Add->getType()->isIntegerTy(32);
}

static bool isPartOfSum(const Value *V) {
  return isWordAddition(V) && V->hasOneUse() &&
         isWordAddition(V->user_back()) &&
         cast<Instruction>(V)->getParent() ==
             cast<Instruction>(V->user_back())->getParent();
}

static SmallVector<Value *> termsOf(Instruction &Sum) {
  SmallVector<Value *> Terms, Pending(Sum.operand_values());
  while (!Pending.empty()) {
    Value *Next = Pending.pop_back_val();
    if (isPartOfSum(Next))
      append_range(Pending, cast<User>(Next)->operand_values());
    else
      Terms.push_back(Next);
  }
  return Terms;
}

static Value *addDotProduct(IRBuilder<> &Builder, ByteSource Left,
                            ByteSource Right, Value *Sum) {
  static constexpr Intrinsic::ID BySign[2][2] = {
      {Intrinsic::nvvm_idp4a_u_u, Intrinsic::nvvm_idp4a_u_s},
      {Intrinsic::nvvm_idp4a_s_u, Intrinsic::nvvm_idp4a_s_s}};
  ++NumDotProducts;
  return Builder.CreateIntrinsic(
      BySign[Left.second][Right.second],
      {Builder.CreateBitCast(Left.first, Sum->getType()),
       Builder.CreateBitCast(Right.first, Sum->getType()), Sum});
}

static bool rewriteSum(Instruction &Root) {
  // For each pair of words, the term that multiplies each of their bytes.
  MapVector<std::pair<ByteSource, ByteSource>, std::array<Value **, 4>> Pairs;
  SmallVector<Value *> Terms = termsOf(Root);
  Value *Ones = ConstantInt::get(Root.getType(), 0x01010101);
  for (Value *&Term : Terms) {
    if (auto Alone = asExtendedByte(Term))
      Pairs[{Alone->Source, {Ones, false}}][Alone->Index] = &Term;
    Value *Left, *Right;
    if (!match(Term, m_Mul(m_Value(Left), m_Value(Right))))
      continue;
    auto First = asExtendedByte(Left), Second = asExtendedByte(Right);
    if (First && Second && First->Index == Second->Index)
      Pairs[{First->Source, Second->Source}][First->Index] = &Term;
  }
  Pairs.remove_if(
      [](const auto &Pair) { return is_contained(Pair.second, nullptr); });
  if (Pairs.empty())
    return false;

  IRBuilder<> Builder(&Root);
  for (auto &Pair : Pairs)
    for (Value **Term : Pair.second)
      *Term = nullptr;
  erase(Terms, nullptr);
  Value *Sum = Builder.getInt32(0);
  for (Value *Term : Terms)
    Sum = Builder.CreateAdd(Term, Sum);
  for (auto &Pair : Pairs)
    Sum = addDotProduct(Builder, Pair.first.first, Pair.first.second, Sum);
  Root.replaceAllUsesWith(Sum);
  RecursivelyDeleteTriviallyDeadInstructions(&Root);
  return true;
}

bool hipshot::nvptx::findDotProducts(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  SmallVector<WeakVH> Sums;
  for (Function &F : M)
    if (!F.hasOptNone() && processorNumber(F) >= 61)
      for (Instruction &I : instructions(F))
        if (isWordAddition(&I) && !isPartOfSum(&I))
          Sums.emplace_back(&I);
  bool Changed = false;
  for (Value *Sum : Sums)
    Changed |= Sum && rewriteSum(*cast<Instruction>(Sum));
  return Changed;
}

#undef DEBUG_TYPE
