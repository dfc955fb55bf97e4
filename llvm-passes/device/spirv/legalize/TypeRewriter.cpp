#include "device/spirv/legalize/TypeRewriter.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using hipshot::spirv::TypeRewriter;

void TypeRewriter::run() {
  EliminateUnreachableBlocks(F);
  // In this order only a phi can meet an operand that has no parts yet.
  SmallVector<Instruction *> Work;
  auto IsIllegal = [&](const Value *V) { return isIllegal(V->getType()); };
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if (IsIllegal(&I) || any_of(I.operand_values(), IsIllegal))
        Work.push_back(&I);

  B.SetInsertPointPastAllocas(&F);
  for (Argument &Parameter : F.args())
    if (IsIllegal(&Parameter))
      Known[&Parameter] = split(&Parameter);
  for (Instruction *I : Work)
    visit(*I);

  for (Instruction *I : Replaced)
    if (auto *Phi = dyn_cast<PHINode>(I))
      for (auto [Incoming, Block] : zip(Phi->incoming_values(), Phi->blocks()))
        for (auto [Piece, From] : zip(partsOf(Phi), partsOf(Incoming)))
          cast<PHINode>(Piece)->addIncoming(From, Block);
  for (Instruction *I : Replaced)
    I->dropAllReferences();
  for (Instruction *I : Replaced)
    I->eraseFromParent();
}

void TypeRewriter::visit(Instruction &I) {
  B.SetInsertPoint(&I);
  std::optional<Parts> Result = rewriteChoice(I);
  // In pieces, an access would no longer be atomic.
  if (!Result && !I.isAtomic())
    Result = rewrite(I);
  if (!Result)
    return keep(I);
  if (isIllegal(I.getType()))
    Known[&I] = *Result;
  else if (!I.getType()->isVoidTy())
    I.replaceAllUsesWith(Result->front());
  Replaced.push_back(&I);
}

std::optional<TypeRewriter::Parts> TypeRewriter::rewriteChoice(Instruction &I) {
  Parts Result;
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    for (Value *Shape : split(PoisonValue::get(I.getType())))
      Result.push_back(
          B.CreatePHI(Shape->getType(), Phi->getNumIncomingValues()));
    return Result;
  }
  if (!isa<SelectInst>(I) || isIllegal(I.getOperand(0)->getType()))
    return std::nullopt;
  for (auto [Then, Else] :
       zip(partsOf(I.getOperand(1)), partsOf(I.getOperand(2))))
    Result.push_back(B.CreateSelect(I.getOperand(0), Then, Else));
  return Result;
}

void TypeRewriter::keep(Instruction &I) {
  for (Use &Operand : I.operands())
    if (isIllegal(Operand->getType()))
      Operand = join(partsOf(Operand), Operand->getType());
  if (!isIllegal(I.getType()))
    return;
  B.SetInsertPoint(I.getParent(), std::next(I.getIterator()));
  Known[&I] = split(&I);
}

TypeRewriter::Parts TypeRewriter::partsOf(Value *V) {
  if (!isIllegal(V->getType()))
    return {V};
  return isa<Constant>(V) ? split(V) : Known.at(V);
}

Value *TypeRewriter::addressAt(Value *Base, uint64_t Offset) {
  return Offset == 0 ? Base : B.CreatePtrAdd(Base, B.getInt64(Offset));
}

Value *TypeRewriter::loadAt(LoadInst &Whole, Type *T, uint64_t Offset) {
  return B.CreateAlignedLoad(T, addressAt(Whole.getPointerOperand(), Offset),
                             commonAlignment(Whole.getAlign(), Offset),
                             Whole.isVolatile());
}

void TypeRewriter::storeAt(StoreInst &Whole, Value *V, uint64_t Offset) {
  B.CreateAlignedStore(V, addressAt(Whole.getPointerOperand(), Offset),
                       commonAlignment(Whole.getAlign(), Offset),
                       Whole.isVolatile());
}
