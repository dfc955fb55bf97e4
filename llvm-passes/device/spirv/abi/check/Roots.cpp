#include "device/spirv/abi/check/Roots.h"
#include "device/spirv/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace hipshot::spirv {

bool isKnownObject(const Value &V) {
  if (const auto *Variable = dyn_cast<GlobalVariable>(&V))
    return Variable->hasInitializer() ||
           Variable->getAddressSpace() == SharedSpace;
  if (const auto *Parameter = dyn_cast<Argument>(&V))
    return Parameter->hasPointeeInMemoryValueAttr();
  const auto *Local = dyn_cast<AllocaInst>(&V);
  return Local && Local->isStaticAlloca();
}

Value *addressOf(IRBuilderBase &Builder, Value *Pointer) {
  // No constant is made, and none may be cast from constant memory.
  if (Pointer->getType()->getPointerAddressSpace() != ConstantSpace &&
      Pointer->getType()->getPointerAddressSpace() != GenericSpace)
    Pointer = Builder.Insert(
        new AddrSpaceCastInst(Pointer, Builder.getPtrTy(GenericSpace)));
  return Builder.Insert(new PtrToIntInst(Pointer, Builder.getInt64Ty()));
}

Value *rootOf(Value *Pointer) {
  Value *Nearest = getUnderlyingObject(Pointer, /*MaxLookup=*/0);
  if (!isa<PHINode, SelectInst>(Nearest))
    return Nearest;
  SmallVector<const Value *> Sources;
  getUnderlyingObjects(Nearest, Sources, nullptr, /*MaxLookup=*/0);
  return Sources.size() == 1 ? const_cast<Value *>(Sources.front()) : Nearest;
}

Value *offsetFrom(IRBuilderBase &Builder, Value *Object, Value *Pointer) {
  if (Pointer == Object)
    return Builder.getInt64(0);
  if (auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer))
    return offsetFrom(Builder, Object, Cast->getPointerOperand());
  auto *Step = dyn_cast<GEPOperator>(Pointer);
  if (!Step)
    return Builder.CreateSub(addressOf(Builder, Pointer),
                             addressOf(Builder, Object));
  Value *Before = offsetFrom(Builder, Object, Step->getPointerOperand());
  return Builder.CreateAdd(
      Before, emitGEPOffset(&Builder, Builder.GetInsertBlock()->getDataLayout(),
                            Step, /*NoAssumptions=*/true));
}

/// Whether the pointer in U may turn up again with another root.
static bool losesRoot(const Use &U) {
  auto *I = cast<Instruction>(U.getUser());
  if (const auto *Call = dyn_cast<CallInst>(I))
    return !Call->getCalledFunction() ||
           !Call->getCalledFunction()->isDeclaration();
  if (isa<PHINode, SelectInst>(I))
    return isa<PHINode, SelectInst>(rootOf(I));
  if (isa<StoreInst>(I))
    return U.getOperandNo() != StoreInst::getPointerOperandIndex();
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return U.getOperandNo() != 0;
  return !isa<LoadInst, GetElementPtrInst, AddrSpaceCastInst, ICmpInst>(I);
}

SmallVector<Value *> findEscapedObjects(Function &F) {
  SmallSetVector<Value *, 8> Escaped;
  for (Instruction &I : instructions(F))
    for (const Use &U : I.operands()) {
      if (!U->getType()->isPointerTy() || !losesRoot(U))
        continue;
      Value *Root = rootOf(U);
      if (isKnownObject(*Root) &&
          (isa<AllocaInst>(Root) ||
           Root->getType()->getPointerAddressSpace() == SharedSpace))
        Escaped.insert(Root);
    }
  return Escaped.takeVector();
}

Instruction *RootAddresses::of(Value *Root) {
  if (Instruction *Found = Known.lookup(Root))
    return Found;
  Type *Word = Type::getInt64Ty(Root->getContext());
  if (auto *Choice = dyn_cast<PHINode>(Root)) {
    auto *Address = PHINode::Create(Word, Choice->getNumIncomingValues(),
                                    "root", Choice->getIterator());
    Known[Root] = Address;
    for (auto [Pointer, From] :
         zip(Choice->incoming_values(), Choice->blocks()))
      Address->addIncoming(of(rootOf(Pointer)), From);
    return Address;
  }
  if (auto *Choice = dyn_cast<SelectInst>(Root)) {
    Value *Unknown = PoisonValue::get(Word);
    auto *Address = SelectInst::Create(Choice->getCondition(), Unknown, Unknown,
                                       "root", Choice->getIterator());
    Known[Root] = Address;
    Address->setTrueValue(of(rootOf(Choice->getTrueValue())));
    Address->setFalseValue(of(rootOf(Choice->getFalseValue())));
    return Address;
  }
  auto *Definition = dyn_cast<Instruction>(Root);
  IRBuilder<> Builder(
      Definition && !isKnownObject(*Root) ? Definition->getNextNode() : &Start);
  Value *Defined =
      isa<UndefValue>(Root) ? Constant::getNullValue(Root->getType()) : Root;
  return Known[Root] = cast<Instruction>(addressOf(Builder, Defined));
}

} // namespace hipshot::spirv
