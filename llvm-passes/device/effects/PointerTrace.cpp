#include "device/effects/PointerTrace.h"

#include "device/effects/Operations.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace hipshot;

/// The optimiser copies pointers as 64-bit integers too. In an aggregate only
/// the members that are pointers are followed.
static bool mayCarryPointer(const Type *T) {
  return T->isPtrOrPtrVectorTy() || T->isIntOrIntVectorTy(64) ||
         T->isAggregateType();
}

/// Calls Visit with each scalar of T, its offset, and whether it is followed.
static void forEachScalar(Type *T, int64_t Offset, bool InAggregate,
                          const DataLayout &DL,
                          function_ref<void(Type *, int64_t, bool)> Visit) {
  auto VisitElements = [&](Type *Element, uint64_t Count, bool Inside) {
    for (uint64_t Index : seq(std::min<uint64_t>(Count, MaxBlockSize)))
      forEachScalar(Element, Offset + Index * DL.getTypeAllocSize(Element),
                    Inside, DL, Visit);
  };
  if (auto *Struct = dyn_cast<StructType>(T)) {
    for (auto [Index, Member] : enumerate(Struct->elements()))
      forEachScalar(
          Member, Offset + DL.getStructLayout(Struct)->getElementOffset(Index),
          true, DL, Visit);
  } else if (auto *Array = dyn_cast<ArrayType>(T)) {
    VisitElements(Array->getElementType(), Array->getNumElements(), true);
  } else if (isa<FixedVectorType>(T) && mayCarryPointer(T)) {
    VisitElements(T->getScalarType(),
                  cast<FixedVectorType>(T)->getNumElements(), InAggregate);
  } else {
    Visit(T, Offset, T->isPointerTy() || (!InAggregate && T->isIntegerTy(64)));
  }
}

static Origins privateObject(const Value *Object) {
  Origins Result;
  Result.Private.insert({Object, Offsets::exactly(0)});
  return Result;
}

static Origins shifted(Origins Address, const Offsets &Distance) {
  Address.shift(Distance);
  return Address;
}

static Origins originsOfConstant(Constant &C) {
  if (C.isNullValue() || isa<UndefValue>(C))
    return {};
  auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(&C));
  if (!Variable)
    return Origins::unknown();
  Origins Result;
  if (Variable->getAddressSpace() == SharedSpace)
    Result.Shared = true;
  else if (Variable->isConstant() && Variable->hasDefinitiveInitializer())
    Result.Constant = true;
  else if (Variable->isDeclaration())
    Result.Unknown = true;
  else
    Result.Variables.insert(Variable);
  return Result;
}

PointerTrace::PointerTrace(Function &Kernel, FunctionAnalysisManager &Analyses)
    : Analyses(Analyses), Layout(getLayout(Kernel)),
      Functions(reachableFunctions(Kernel)), Memory(Kernel.getDataLayout()) {
  bindKernelParameters();
  do {
    Grew = false;
    for (Function *F : Functions)
      for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(F))
        for (Instruction &I : *Block)
          visit(I);
  } while (Memory.takeGrew() || Grew);
}

Origins PointerTrace::originsOf(Value *Pointer) const {
  Type *T = Pointer->getType();
  if (!mayCarryPointer(T))
    return Origins::unknown();
  if (T->isPointerTy() && T->getPointerAddressSpace() == SharedSpace) {
    Origins Result;
    Result.Shared = true;
    return Result;
  }
  if (auto *C = dyn_cast<Constant>(Pointer))
    return originsOfConstant(*C);
  return Values.lookup(Pointer);
}

void PointerTrace::flow(Value *Into, const Origins &From) {
  Grew |= Values[Into].widen(From);
}

void PointerTrace::bindKernelParameters() {
  auto ValueAt = [&](uint32_t Offset) {
    auto Found = std::ranges::lower_bound(Layout.Pointers, Offset, {},
                                          &PointerLayout::Offset);
    if (Found == Layout.Pointers.end() || Found->Offset != Offset)
      return Origins::unknown();
    Origins Result;
    Result.Pointers.resize(Layout.Pointers.size());
    Result.Pointers.set(Found - Layout.Pointers.begin());
    return Result;
  };
  for (Argument &Parameter : kernel().args()) {
    uint32_t Start = getBlockOffset(Parameter);
    Type *Pointee = Parameter.getPointeeInMemoryValueType();
    if (!Pointee) {
      flow(&Parameter, Parameter.getType()->isIntOrPtrTy()
                           ? ValueAt(Start)
                           : Origins::unknown());
      continue;
    }
    Origins Object = privateObject(&Parameter);
    flow(&Parameter, Object);
    int64_t Size = kernel().getDataLayout().getTypeAllocSize(Pointee);
    for (int64_t At = 0; At < Size; At += PrivateMemory::CellSize)
      Memory.storePointer(shifted(Object, Offsets::exactly(At)),
                          ValueAt(Start + At));
  }
}

Offsets PointerTrace::distanceOf(GetElementPtrInst &Step) {
  const DataLayout &DL = Step.getDataLayout();
  unsigned Width = DL.getIndexTypeSizeInBits(Step.getType());
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Fixed(Width, 0);
  if (Step.getType()->isVectorTy() ||
      !Step.collectOffset(DL, Width, Indices, Fixed))
    return Offsets::any();

  Offsets Distance = Offsets::exactly(Fixed.getSExtValue());
  for (auto &[Index, Scale] : Indices) {
    ConstantRange Range =
        Analyses.getResult<LazyValueAnalysis>(*Step.getFunction())
            .getConstantRange(Index, &Step, /*UndefAllowed=*/false)
            .sextOrTrunc(Width);
    if (Range.isEmptySet())
      return Offsets::any();
    Distance = Distance.plus(Offsets::multiples(
        Scale.getSExtValue(), Range.getSignedMin().getSExtValue(),
        Range.getSignedMax().getSExtValue()));
  }
  return Distance;
}

Origins PointerTrace::load(Value *Address, Type *Loaded) {
  Origins Source = originsOf(Address), Result;
  const DataLayout &DL = kernel().getDataLayout();
  forEachScalar(Loaded, 0, false, DL, [&](Type *T, int64_t At, bool Followed) {
    if (!Followed)
      return;
    Result.add(Memory.load(shifted(Source, Offsets::exactly(At))));
    Result.Unknown |= DL.getTypeStoreSize(T) != PrivateMemory::CellSize;
  });
  return Result;
}

void PointerTrace::store(Value *Address, Value *Stored) {
  Origins Target = originsOf(Address);
  if (Target.Private.empty())
    return;
  const DataLayout &DL = kernel().getDataLayout();
  forEachScalar(Stored->getType(), 0, false, DL,
                [&](Type *T, int64_t At, bool Followed) {
                  Origins Part = shifted(Target, Offsets::exactly(At));
                  int64_t Size = DL.getTypeStoreSize(T);
                  if (Followed && Size == PrivateMemory::CellSize)
                    Memory.storePointer(Part, originsOf(Stored));
                  else
                    Memory.storeBytes(Part, Size);
                });
}

void PointerTrace::bindParameters(CallBase &Call) {
  Function &Callee = *Call.getCalledFunction();
  for (auto [Parameter, Given] : zip(Callee.args(), Call.args())) {
    if (Parameter.hasByValAttr()) {
      flow(&Parameter, privateObject(&Parameter));
      Memory.copy(
          privateObject(&Parameter), originsOf(Given),
          Call.getDataLayout().getTypeAllocSize(Parameter.getParamByValType()));
    } else if (mayCarryPointer(Parameter.getType())) {
      flow(&Parameter, originsOf(Given));
    }
  }
}

void PointerTrace::visitCall(CallBase &Call) {
  CallKind Kind = classifyCall(Call);
  auto *Transfer = dyn_cast<MemTransferInst>(&Call);
  Origins Result = Origins::unknown();
  if (Kind == CallKind::Defined) {
    bindParameters(Call);
    Result = Values.lookup(Call.getCalledFunction());
  } else if (Kind == CallKind::LaunchData) {
    Result = {};
    Result.Constant = true;
  } else if (Value *Same = getArgumentAliasingToReturnedPointer(&Call, false)) {
    Result = shifted(originsOf(Same), Offsets::any());
  }
  if (mayCarryPointer(Call.getType()))
    flow(&Call, Result);

  if (Transfer && isa<ConstantInt>(Transfer->getLength())) {
    Memory.copy(originsOf(Transfer->getRawDest()),
                originsOf(Transfer->getRawSource()),
                Transfer->getLengthInBytes()->getLimitedValue(Offsets::Far));
  } else if (Kind == CallKind::ThroughArguments) {
    for (Use &Given : Call.args())
      if (!Call.onlyReadsMemory(Call.getArgOperandNo(&Given)))
        Memory.storeBytes(shifted(originsOf(Given), Offsets::any()), 1);
  }
}

/// Whether I only moves its operands' 64-bit values about, unchanged.
static bool onlyMoves(const Instruction &I) {
  if (isa<ExtractValueInst>(I))
    return !I.getType()->isIntOrIntVectorTy();
  return isa<PHINode, SelectInst, FreezeInst, AddrSpaceCastInst, BitCastInst,
             PtrToIntInst, IntToPtrInst, InsertValueInst, ExtractElementInst,
             InsertElementInst, ShuffleVectorInst>(I);
}

/// Whether a pointer in this operand of I can reach I's result.
static bool reachesResult(const Instruction &I, const Use &Operand) {
  switch (I.getOpcode()) {
  case Instruction::Select:
    return Operand.getOperandNo() != 0;
  case Instruction::ExtractElement:
    return Operand.getOperandNo() == 0;
  case Instruction::InsertElement:
    return Operand.getOperandNo() != 2;
  case Instruction::InsertValue:
    return Operand->getType()->isPtrOrPtrVectorTy() ||
           Operand->getType()->isAggregateType();
  default:
    return true;
  }
}

void PointerTrace::visit(Instruction &I) {
  if (auto *Call = dyn_cast<CallBase>(&I))
    return visitCall(*Call);
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return store(Store->getPointerOperand(), Store->getValueOperand());
  if (auto *Return = dyn_cast<ReturnInst>(&I); Return && I.getNumOperands())
    return flow(I.getFunction(), originsOf(Return->getReturnValue()));
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    Memory.storeBytes(
        originsOf(I.getOperand(0)),
        I.getDataLayout().getTypeStoreSize(I.getOperand(1)->getType()));
  if (!mayCarryPointer(I.getType()))
    return;

  Origins Result;
  if (isa<AllocaInst>(I)) {
    Result = privateObject(&I);
  } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Result = load(Load->getPointerOperand(), I.getType());
  } else if (auto *Step = dyn_cast<GetElementPtrInst>(&I)) {
    Result = originsOf(Step->getPointerOperand());
    // An offset from null is an address made out of an integer.
    Result.Unknown |= isa<ConstantData>(Step->getPointerOperand());
    if (!Result.Private.empty())
      Result.shift(distanceOf(*Step));
  } else if (onlyMoves(I)) {
    for (Use &Operand : I.operands())
      if (reachesResult(I, Operand))
        Result.add(originsOf(Operand));
  } else {
    Result.Unknown = true;
  }
  flow(&I, Result);
}
