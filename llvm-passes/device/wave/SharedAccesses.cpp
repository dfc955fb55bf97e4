#include "device/wave/SharedAccesses.h"

#include "device/effects/Operations.h"
#include "device/wave/Flatten.h"
#include "device/wave/Model.h"

#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hipshot;
using namespace hipshot::wave;

static SmallVector<const Value *> objectsOf(const Value *Address) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Address, Objects, nullptr, /*MaxLookup=*/0);
  return Objects;
}

static bool isLocalObject(const Value *Object) {
  const auto *Parameter = dyn_cast<Argument>(Object);
  return isa<AllocaInst>(Object) || (Parameter && Parameter->hasByValAttr());
}

static bool isConstantObject(const Value *Object) {
  const auto *Variable = dyn_cast<GlobalVariable>(Object);
  return Variable && Variable->isConstant();
}

/// Wide enough for a generic address.
static bool mayHoldAddress(const Type *T) {
  return T->isPtrOrPtrVectorTy() || T->isAggregateType() || T->isVectorTy() ||
         T->isIntegerTy(64) || T->isIntegerTy(128);
}

bool wave::namesSharedMemory(const Value *V) {
  if (const auto *Variable = dyn_cast<GlobalValue>(V))
    return Variable->getAddressSpace() == SharedSpace;
  return isa<ConstantExpr, ConstantAggregate>(V) &&
         any_of(cast<User>(V)->operand_values(), namesSharedMemory);
}

SharedPointers::SharedPointers(Function &F, const Flattener &Functions,
                               bool IsGivenSome)
    : Escaped(IsGivenSome) {
  for (Argument &Parameter : F.args())
    if (IsGivenSome && mayHoldAddress(Parameter.getType()))
      (Parameter.hasByValAttr() ? Holders : Values).insert(&Parameter);
  auto Known = [&] { return Values.size() + Holders.size() + Escaped; };
  for (size_t Before = -1; std::exchange(Before, Known()) != Known();)
    for (Instruction &I : instructions(F))
      visit(I, Functions);
}

bool SharedPointers::mayBeStoredAt(const Value *Address) const {
  if (!Escaped && Holders.empty())
    return false;
  return any_of(objectsOf(Address), [&](const Value *Object) {
    if (isLocalObject(Object))
      return Holders.contains(Object) || (Escaped && isa<AllocaInst>(Object));
    if (isa<GlobalValue, Argument>(Object))
      return Escaped && !isConstantObject(Object);
    // A pointer that was itself loaded may lead to a local variable.
    return true;
  });
}

void SharedPointers::storeAt(const Value *Address) {
  for (const Value *Object : objectsOf(Address)) {
    if (isLocalObject(Object))
      Holders.insert(Object);
    else
      Escaped = true;
  }
}

bool SharedPointers::reach(const CallBase &Call) const {
  return any_of(Call.args(), [&](const Value *Given) {
    return contains(Given) ||
           (Given->getType()->isPointerTy() && mayBeStoredAt(Given));
  });
}

void SharedPointers::visit(Instruction &I, const Flattener &Functions) {
  auto IsShared = [&](const Value *V) { return contains(V); };
  bool Yields = false;
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    if (contains(Store->getValueOperand()))
      storeAt(Store->getPointerOperand());
  } else if (auto *Copy = dyn_cast<MemTransferInst>(&I)) {
    if (mayBeStoredAt(Copy->getRawSource()))
      storeAt(Copy->getRawDest());
  } else if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I)) {
    if (any_of(drop_begin(I.operand_values()), IsShared))
      storeAt(I.getOperand(0));
    Yields = mayHoldAddress(I.getType()) && mayBeStoredAt(I.getOperand(0));
  } else if (auto *Call = dyn_cast<CallBase>(&I);
             Call && !Functions.calleesOf(*Call).empty()) {
    bool Knows = reach(*Call) || (Functions.traitsOf(*Call) & NamesShared);
    Escaped |= Knows;
    Yields = Knows && mayHoldAddress(I.getType());
  } else if (auto *Step = dyn_cast<GetElementPtrInst>(&I);
             Step && !isa<ConstantData>(Step->getPointerOperand())) {
    Yields = contains(Step->getPointerOperand());
  } else {
    Yields = !isa<CmpInst>(I) && any_of(I.operand_values(), IsShared);
  }
  if (Yields && !I.getType()->isVoidTy())
    Values.insert(&I);
}

void wave::splitSharedCopies(Function &F, const SharedPointers &Shared) {
  for (Instruction &I : instructions(F)) {
    auto *Copy = dyn_cast<MemTransferInst>(&I);
    if (!Copy || !Copy->getLengthInBytes() ||
        !Shared.contains(Copy->getRawSource()) ||
        !Shared.contains(Copy->getRawDest()))
      continue;
    IRBuilder<> Builder(&F.front(), F.front().begin());
    AllocaInst *Held = Builder.CreateAlloca(ArrayType::get(
        Builder.getInt8Ty(), Copy->getLengthInBytes()->getZExtValue()));
    Held->setAlignment(Copy->getSourceAlign().valueOrOne());
    Builder.SetInsertPoint(Copy);
    Builder
        .CreateMemCpy(Held, Held->getAlign(), Copy->getRawSource(),
                      Copy->getSourceAlign(), Copy->getLength(),
                      Copy->isVolatile())
        ->copyMetadata(*Copy, LLVMContext::MD_access_group);
    Copy->setSource(
        Builder.CreateAddrSpaceCast(Held, Copy->getRawSource()->getType()));
  }
}

SmallVector<Access, 0> wave::findAccesses(Function &F,
                                          const SharedPointers &Shared,
                                          const Flattener &Functions) {
  SmallVector<Access, 0> Found;
  auto Add = [&](Instruction &I, const MemoryLocation &Place, bool Writes) {
    bool IsShared = Shared.contains(Place.Ptr);
    if (!IsShared &&
        (!I.isVolatile() || all_of(objectsOf(Place.Ptr), isLocalObject)))
      return;
    std::optional<uint64_t> Size;
    if (Place.Size.hasValue())
      Size = Place.Size.getValue();
    Found.push_back(
        {&I, const_cast<Value *>(Place.Ptr), Size, Writes, IsShared});
  };
  for (Instruction &I : instructions(F)) {
    if (auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
      if (auto *Copy = dyn_cast<MemTransferInst>(Fill))
        Add(I, MemoryLocation::getForSource(Copy), false);
      Add(I, MemoryLocation::getForDest(Fill), true);
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      CallKind Kind = classifyCall(*Call);
      if (is_contained(
              {CallKind::Defined, CallKind::ThroughArguments, CallKind::Opaque},
              Kind) &&
          roleOf(I).Kind == Role::None &&
          (Shared.reach(*Call) || (Functions.traitsOf(*Call) & NamesShared)))
        Found.push_back({&I, nullptr, std::nullopt, true, true});
    } else if (auto Place = MemoryLocation::getOrNone(&I)) {
      Add(I, *Place, !isa<LoadInst>(I));
    }
  }
  return Found;
}

bool wave::mayShareObject(const Value *A, const Value *B) {
  auto IsKernelPointer = [](const Value *Object) {
    const auto *Parameter = dyn_cast<Argument>(Object);
    return Parameter && Parameter->getParent()->hasKernelCallingConv();
  };
  auto AreApart = [&](const Value *First, const Value *Second) {
    const auto *Variable = dyn_cast<GlobalVariable>(First);
    const auto *Other = dyn_cast<GlobalVariable>(Second);
    // All `extern __shared__` arrays begin at one address.
    if (Variable && Other)
      return Variable != Other &&
             !(Variable->isDeclaration() && Other->isDeclaration());
    return (namesSharedMemory(First) && IsKernelPointer(Second)) ||
           (isa<AllocaInst>(First) && First != Second &&
            isa<AllocaInst, GlobalVariable, Argument>(Second));
  };
  SmallVector<const Value *> Others = objectsOf(B);
  return any_of(objectsOf(A), [&](const Value *First) {
    return any_of(Others, [&](const Value *Second) {
      return !AreApart(First, Second) && !AreApart(Second, First);
    });
  });
}
