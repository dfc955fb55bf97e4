// Answers whether a pointer addresses shared or private memory, from where it
// comes from. A CPU driver has one flat memory, and could not tell at run time.
// Where a pointer is chosen from several, so is the answer.
#include "device/spirv/Diagnostics.h"
#include "device/spirv/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace hipshot::spirv;

/// The host wrote it, since a kernel that changes an argument gets a copy.
static bool isFromHost(const Value *Pointer) {
  while (isa<IntToPtrInst, PtrToIntInst>(Pointer))
    Pointer = cast<CastInst>(Pointer)->getOperand(0);
  const auto *Load = dyn_cast<LoadInst>(Pointer);
  const auto *Parameter = dyn_cast<Argument>(
      Load ? getUnderlyingObject(Load->getPointerOperand(), 0) : Pointer);
  return Parameter && Parameter->getParent()->hasKernelCallingConv() &&
         Parameter->hasByValAttr() == (Load != nullptr);
}

namespace {

class SpaceTest {
public:
  explicit SpaceTest(unsigned Space) : Space(Space) {}

  /// Null if some source of Pointer is unknown.
  Value *of(Value *Pointer) {
    Value *Object = getUnderlyingObject(Pointer, /*MaxLookup=*/0);
    if (auto Known = Answers.find(Object); Known != Answers.end())
      return Known->second;
    Value *Answer = compute(Object);
    return Answers[Object] = Answer;
  }

private:
  Value *compute(Value *Object) {
    if (auto *Phi = dyn_cast<PHINode>(Object))
      return ofPhi(*Phi);
    if (auto *Choice = dyn_cast<SelectInst>(Object)) {
      Value *Then = of(Choice->getTrueValue());
      Value *Else = of(Choice->getFalseValue());
      return Then && Else ? SelectInst::Create(Choice->getCondition(), Then,
                                               Else, "", Choice->getIterator())
                          : nullptr;
    }
    if (isa<ConstantData>(Object) || isFromHost(Object))
      return ConstantInt::getFalse(Object->getContext());
    unsigned Own = Object->getType()->getPointerAddressSpace();
    return Own == GenericSpace
               ? nullptr
               : ConstantInt::getBool(Object->getContext(), Own == Space);
  }

  Value *ofPhi(PHINode &Phi) {
    Type *Boolean = Type::getInt1Ty(Phi.getContext());
    auto *Answer = PHINode::Create(Boolean, Phi.getNumIncomingValues(), "",
                                   Phi.getIterator());
    Answers[&Phi] = Answer;
    bool IsKnown = true;
    for (auto [Pointer, Block] : zip(Phi.incoming_values(), Phi.blocks())) {
      Value *Each = of(Pointer);
      IsKnown &= Each != nullptr;
      Answer->addIncoming(Each ? Each : PoisonValue::get(Boolean), Block);
    }
    return IsKnown ? Answer : nullptr;
  }

  unsigned Space;
  DenseMap<Value *, Value *> Answers;
};

} // namespace

void hipshot::spirv::answerSpaceTests(Function &F) {
  SpaceTest Shared(SharedSpace), Private(PrivateSpace);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    StringRef Name = Call ? Call->getCalledOperand()->getName() : "";
    if (Name != "__hipshot_is_shared" && Name != "__hipshot_is_private")
      continue;
    Value *Answer = (Name.ends_with("shared") ? Shared : Private)
                        .of(Call->getArgOperand(0));
    if (!Answer)
      reportUnsupported(I, "on SPIR-V, is_shared and is_private need a pointer "
                           "that was not loaded from memory");
    I.replaceAllUsesWith(Answer ? Answer : PoisonValue::get(I.getType()));
    I.eraseFromParent();
  }
}
