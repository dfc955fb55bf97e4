// C++ keeps an index within its array, but the optimiser forgets the array.
// For `arguments.tables[i]` that would leave every other pointer in the struct
// a candidate. This pass states the bound as an assumption, where an element
// that holds a pointer is accessed. Programs do allocate past a struct's last
// member and past an array of one, so those get no upper bound.

#include "Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hipshot;

static bool holdsPointer(Type *T) {
  return T->isPointerTy() || any_of(T->subtypes(), holdsPointer);
}

/// Matches Clang's address of a member or an element: indices 0 and one more.
template <class Aggregate> static GetElementPtrInst *asPartOf(Value *Address) {
  auto *Step = dyn_cast<GetElementPtrInst>(Address);
  return Step && isa<Aggregate>(Step->getSourceElementType()) &&
                 Step->getNumIndices() == 2 &&
                 match(Step->getOperand(1), m_Zero())
             ? Step
             : nullptr;
}

namespace {

struct Subscript {
  Value *Index;
  uint64_t Count;
};

} // namespace

static constexpr uint64_t NoBound = INT64_MAX;

/// Clang writes the padding after a struct's last member as bytes, which here
/// cannot be told from a member.
static bool mayBeLast(const GetElementPtrInst &Member) {
  unsigned Index = cast<ConstantInt>(Member.getOperand(2))->getZExtValue();
  ArrayRef<Type *> Later =
      Member.getSourceElementType()->subtypes().drop_front(Index + 1);
  if (!Later.empty()) {
    Type *End = Later.back();
    if ((End->isArrayTy() ? End->getArrayElementType() : End)->isIntegerTy(8))
      Later = Later.drop_back();
  }
  return all_of(Later, std::mem_fn(&Type::isEmptyTy));
}

static std::optional<Subscript> asMemberSubscript(Value *Address) {
  GetElementPtrInst *Element = asPartOf<ArrayType>(Address);
  GetElementPtrInst *Member =
      Element ? asPartOf<StructType>(Element->getPointerOperand()) : nullptr;
  if (!Member || !holdsPointer(Element->getSourceElementType()))
    return std::nullopt;
  // In a union, or after a cast, the array is not the member.
  Type *Array = Element->getSourceElementType();
  bool IsOpen = mayBeLast(*Member) || Member->getResultElementType() != Array;
  return Subscript{Element->getOperand(2),
                   IsOpen ? NoBound : Array->getArrayNumElements()};
}

static std::optional<Subscript> asStdArraySubscript(Value *Address) {
  auto *Call = dyn_cast<CallInst>(Address);
  StringRef Name = Call ? Call->getCalledOperand()->getName() : "";
  if (!(Name.starts_with("_ZNSt5arrayI") ||
        Name.starts_with("_ZNKSt5arrayI")) ||
      !Name.ends_with("EixEm") || Call->getRetDereferenceableBytes() == 0)
    return std::nullopt;
  return Subscript{Call->getArgOperand(1),
                   std::max(Call->getParamDereferenceableBytes(0),
                            Call->getParamDereferenceableOrNullBytes(0)) /
                       Call->getRetDereferenceableBytes()};
}

static bool assumeInBounds(Instruction &Access, Value *Address) {
  while (GetElementPtrInst *Member = asPartOf<StructType>(Address))
    Address = Member->getPointerOperand();
  std::optional<Subscript> Found = asMemberSubscript(Address);
  if (!Found)
    Found = asStdArraySubscript(Address);
  if (!Found || Found->Count == 0 || isa<Constant>(Found->Index) ||
      !Found->Index->getType()->isIntegerTy(64))
    return false;
  IRBuilder<> Builder(&Access);
  Builder.CreateAssumption(Builder.CreateICmpULT(
      Found->Index,
      Builder.getInt64(Found->Count == 1 ? NoBound : Found->Count)));
  return true;
}

bool hipshot::boundPointerArrays(Module &M, ModuleAnalysisManager &) {
  bool Changed = false;
  for (Function &F : M) {
    if (F.hasOptNone())
      continue;
    for (Instruction &I : instructions(F)) {
      if (auto *Load = dyn_cast<LoadInst>(&I))
        Changed |= I.getType()->isPointerTy() &&
                   assumeInBounds(I, Load->getPointerOperand());
      else if (auto *Copy = dyn_cast<MemCpyInst>(&I))
        Changed |= isa<ConstantInt>(Copy->getLength()) &&
                   !match(Copy->getLength(), m_Zero()) &&
                   assumeInBounds(I, Copy->getRawSource());
    }
  }
  return Changed;
}
