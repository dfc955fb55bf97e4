// Puts a call before each access that the compiler cannot prove right. The
// calls only observe, so that the passes for barriers still see which threads
// take which way. hipshot-spirv-guards later has the accesses obey them.
#include "abi/SpirvChecks.h"
#include "device/spirv/SharedBody.h"
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/check/Accesses.h"
#include "device/spirv/abi/check/Barriers.h"
#include "device/spirv/abi/check/Members.h"
#include "device/spirv/abi/check/Parameters.h"
#include "device/spirv/abi/check/Roots.h"
#include "device/spirv/abi/support/SupportLibrary.h"
#include "device/spirv/abi/synchronization/Points.h"
#include "device/spirv/abi/synchronization/Spills.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-spirv-checks"

STATISTIC(NumChecked, "Number of accesses checked");

namespace hipshot::spirv {

/// Beyond this, a driver takes longer over inlined checks than they save.
static constexpr size_t MostInlinedChecks = 200;
/// No access needs more, and every variable has it.
static constexpr Align MostAlignment = Align::Constant<16>();

static bool isSharedObject(const Value &Root) {
  return isa<GlobalVariable>(Root) &&
         Root.getType()->getPointerAddressSpace() == SharedSpace;
}

namespace {

class Checker {
public:
  Checker(Function &F, Sites &Table);

  /// Returns the function's checker::Thread. A shared body's is its last
  /// parameter.
  Value *run();

private:
  void beginKernel(BarrierChecks &Barriers);
  void listEscaped(ArrayRef<Value *> Objects);
  void check(const MemoryUse &Use);
  void checkObject(const MemoryUse &Use, Value *Object, uint64_t Cause);
  void checkPointer(const MemoryUse &Use, Value *Root, uint64_t Cause);
  void checkMember(const MemoryUse &Use);
  void checkHeap(CallInst &Call);
  void guard(Instruction &Access, StringRef Name, ArrayRef<Value *> Arguments);
  Value *sizeOf(Value *Object);
  Value *storedWord(const MemoryUse &Use);
  Value *createWords(uint64_t Count, StringRef Name);
  void call(StringRef Name, ArrayRef<Value *> Arguments) {
    callSupport(Builder, Name, Builder.getVoidTy(), Arguments);
  }

  Function &F;
  Sites &Table;
  SmallVector<MemoryUse, 0> Uses;
  /// What is computed once for the function goes before this.
  Instruction &Start;
  IRBuilder<> Builder;
  RootAddresses Addresses;
  DenseMap<Value *, Value *> Regions;
  checker::CheckedKernel Kernel;
  DenseMap<Value *, uint64_t> Parameters;
  /// By type, where a stored vector is copied.
  DenseMap<Type *, Value *> Copies;
  Value *Thread = nullptr;
  bool TracksShared = false;
};

} // namespace

/// A new terminator, which no check will come to precede.
static Instruction &splitEntry(Function &F) {
  BasicBlock &Body = F.getEntryBlock();
  return *BranchInst::Create(&Body, separateVariables(F));
}

Checker::Checker(Function &F, Sites &Table)
    : F(F), Table(Table), Uses(findMemoryUses(F, Table)), Start(splitEntry(F)),
      Builder(&Start), Addresses(Start) {}

Value *Checker::createWords(uint64_t Count, StringRef Name) {
  return Builder.CreateAddrSpaceCast(
      createLocal(Builder, ArrayType::get(Builder.getInt64Ty(), Count), Name),
      Builder.getPtrTy(GenericSpace));
}

Value *Checker::sizeOf(Value *Object) {
  if (isSharedObject(*Object) && cast<GlobalVariable>(Object)->isDeclaration())
    return callSupport(Builder, "__hipshot_check_dynamic_bytes",
                       Builder.getInt64Ty());
  return Builder.getInt64(sizeOfObject(*Object));
}

void Checker::beginKernel(BarrierChecks &Barriers) {
  Kernel.Name = F.getName();
  if (Table.kinds() & checker::Restrict)
    Parameters = listPointerParameters(F, Uses, Kernel.Pointers);

  TracksShared = Table.kinds() & (checker::Uninitialised | checker::Races |
                                  checker::Lockstep) &&
                 any_of(instructions(F), [](Instruction &I) {
                   return any_of(I.operand_values(),
                                 [](Value *V) { return isSharedObject(*V); });
                 });
  const SmallVector<Instruction *> Waits =
      TracksShared ? findWaits(F) : SmallVector<Instruction *>();
  Thread = createWords(divideCeil(sizeof(checker::Thread), 8), "thread");
  call("__hipshot_check_begin",
       {Thread,
        Builder.CreateAddrSpaceCast(&Table.header(),
                                    Builder.getPtrTy(GenericSpace)),
        Builder.getInt32(Table.addKernel(Kernel))});
  if (!TracksShared && !Barriers.areNeeded())
    return;
  cast<AllocaInst>(Thread->stripPointerCasts())
      ->setMetadata(TakesBlockName, MDNode::get(F.getContext(), {}));
  call("__hipshot_check_take_block", Thread);
  call("__hipshot_barrier", {});
  call("__hipshot_check_enter_block", Thread);
  Barriers.insert(Thread);
  for (Instruction *Wait : Waits) {
    IRBuilder<> Before(Wait);
    callSupport(Before, "__hipshot_check_wait", Builder.getVoidTy(), Thread);
  }
}

void Checker::listEscaped(ArrayRef<Value *> Objects) {
  if (Objects.empty())
    return;
  SmallVector<Value *> Words(sizeof(checker::ObjectList) / 8);
  for (Value *Object : Objects) {
    if (auto *Local = dyn_cast<AllocaInst>(Object))
      Local->setAlignment(std::max(Local->getAlign(), MostAlignment));
    Words.append({Addresses.of(Object), sizeOf(Object),
                  Builder.getInt64(Table.numberOf(*Object)),
                  Builder.getInt64(isSharedObject(*Object))});
  }
  Value *List = createWords(Words.size(), "objects");
  for (auto [Index, Word] : enumerate(Words))
    if (Word)
      Builder.CreateStore(
          Word, Builder.CreateConstGEP1_64(Word->getType(), List, Index));
  call("__hipshot_check_push",
       {Thread, List, Builder.getInt64(Objects.size())});
  for (BasicBlock &Block : F)
    if (isSharedBody(F) && isa<ReturnInst>(Block.getTerminator())) {
      Builder.SetInsertPoint(Block.getTerminator());
      call("__hipshot_check_pop", Thread);
    }
}

void Checker::guard(Instruction &Access, StringRef Name,
                    ArrayRef<Value *> Arguments) {
  ++NumChecked;
  callSupport(Builder, Name, Builder.getInt1Ty(), Arguments)
      ->addFnAttr(Attribute::get(F.getContext(), GuardAttribute));
  Access.setMetadata(GuardedName, MDNode::get(F.getContext(), {}));
}

Value *Checker::storedWord(const MemoryUse &Use) {
  Value *Stored = Use.Stored;
  if (!Stored || (isa<UndefValue>(Stored) && !Stored->getType()->isVectorTy()))
    return Builder.getInt64(0);
  if (Stored->getType()->isVectorTy()) {
    // Only races in shared memory ask what is stored.
    if (!TracksShared && !isSharedBody(F))
      return Builder.getInt64(0);
    Value *&Copy = Copies[Stored->getType()];
    if (!Copy)
      Copy = createLocal(Builder, Stored->getType(), "stored");
    Builder.CreateStore(Stored, Copy);
    Stored = Copy;
  }
  if (Stored->getType()->isPointerTy())
    return addressOf(Builder, Stored);
  Value *Word = Builder.CreateZExt(
      Builder.CreateBitCast(
          Stored, Builder.getIntNTy(Stored->getType()->getScalarSizeInBits())),
      Builder.getInt64Ty());
  return isa<MemSetInst>(Use.At)
             ? Builder.CreateMul(Word, Builder.getInt64(UINT64_MAX / 0xFF))
             : Word;
}

void Checker::checkObject(const MemoryUse &Use, Value *Object, uint64_t Cause) {
  Value *Offset = offsetFrom(Builder, Object, Use.Pointer);
  SmallVector<Value *> Arguments = {
      Thread,
      Builder.getInt64(Cause),
      Builder.CreateZExt(Use.Bytes, Builder.getInt64Ty()),
      nullptr,
      Offset,
      sizeOf(Object)};
  const auto *Start = dyn_cast<ConstantInt>(Offset);
  const auto *Bytes = dyn_cast<ConstantInt>(Use.Bytes);
  const bool IsTracked = TracksShared && isSharedObject(*Object);
  if (!IsTracked && Start && Bytes &&
      SaturatingAdd(Start->getZExtValue(), Bytes->getZExtValue()) <=
          sizeOfObject(*Object) &&
      !(Start->getZExtValue() & checker::Access{Cause}.alignmentMask()))
    return;
  Arguments[3] = Builder.getInt32(Table.numberOf(*Object));
  if (!IsTracked)
    return guard(*Use.At, "__hipshot_check_object", Arguments);
  Arguments.append({addressOf(Builder, Use.Pointer), storedWord(Use)});
  guard(*Use.At,
        Uses.size() <= MostInlinedChecks ? "__hipshot_check_shared"
                                         : "__hipshot_check_shared_large",
        Arguments);
}

void Checker::checkPointer(const MemoryUse &Use, Value *Root, uint64_t Cause) {
  Instruction *Address = Addresses.of(Root);
  Value *&Region = Regions[Root];
  if (!Region) {
    IRBuilder<> AtRoot(Address->getParent(),
                       *Address->getInsertionPointAfterDef());
    Region = callSupport(AtRoot, "__hipshot_check_find",
                         Builder.getPtrTy(GenericSpace), {Thread, Address});
  }
  std::string Name = "__hipshot_check_pointer";
  if (auto *Bytes = dyn_cast<ConstantInt>(Use.Bytes);
      Bytes && Uses.size() <= MostInlinedChecks &&
      isPowerOf2_64(Bytes->getZExtValue()) &&
      Bytes->getZExtValue() <= std::min(Use.Alignment, MostAlignment).value())
    Name += std::to_string(Bytes->getZExtValue());
  guard(*Use.At, Name,
        {Thread,
         Builder.getInt64(Cause | Parameters.lookup(Root)
                                      << checker::Access::ParameterShift),
         Builder.CreateZExt(Use.Bytes, Builder.getInt64Ty()), Region, Address,
         addressOf(Builder, Use.Pointer), storedWord(Use)});
}

void Checker::checkMember(const MemoryUse &Use) {
  GetElementPtrInst *Step = findMemberIndex(Use.Pointer);
  const auto *Bytes = dyn_cast<ConstantInt>(Use.Bytes);
  if (!Step || !Bytes || Table.isInLibrary(*Step))
    return;
  const DataLayout &Layout = F.getDataLayout();
  Type *Array = Step->getSourceElementType();
  const uint64_t Size = Layout.getTypeAllocSize(Array);
  // A wider access, such as a memset from the first element, may be meant.
  if (Bytes->getZExtValue() > Size / Array->getArrayNumElements())
    return;
  if (const auto *Index = dyn_cast<ConstantInt>(Step->getOperand(2));
      Index && Index->getValue().ult(Array->getArrayNumElements()))
    return;
  Value *Root = rootOf(Step);
  guard(*Use.At, "__hipshot_check_object",
        {Thread, Builder.getInt64(Table.siteOf(*Use.At) | Use.Flags),
         Builder.getInt64(Bytes->getZExtValue()),
         Builder.getInt32(
             Table.addMember(isKnownObject(*Root) ? Root : nullptr, Size)),
         offsetFrom(Builder, Step->getPointerOperand(), Use.Pointer),
         Builder.getInt64(Size)});
}

void Checker::check(const MemoryUse &Use) {
  Builder.SetInsertPoint(Use.At);
  const uint64_t Cause = Table.siteOf(*Use.At) | Use.Flags |
                         (std::min(Use.Alignment, MostAlignment).value() - 1)
                             << checker::Access::AlignmentShift;
  if (Value *Root = rootOf(Use.Pointer); isKnownObject(*Root))
    checkObject(Use, Root, Cause);
  else
    checkPointer(Use, Root, Cause);
  checkMember(Use);
}

void Checker::checkHeap(CallInst &Call) {
  Value *Cause = Builder.getInt64(Table.siteOf(Call));
  if (Call.getType()->isVoidTy()) {
    Builder.SetInsertPoint(&Call);
    return guard(Call, "__hipshot_check_free",
                 {Thread, Cause, addressOf(Builder, Call.getArgOperand(0))});
  }
  Builder.SetInsertPoint(Call.getNextNode());
  call("__hipshot_check_allocated",
       {Thread, Cause, addressOf(Builder, &Call), Call.getArgOperand(0)});
}

Value *Checker::run() {
  const SmallVector<Value *> Escaped = findEscapedObjects(F);
  SmallVector<CallInst *> HeapCalls;
  for (Instruction &I : instructions(F))
    if (is_contained({"__hipshot_malloc", "__hipshot_free"},
                     calledPrimitive(I)))
      HeapCalls.push_back(cast<CallInst>(&I));
  if (isSharedBody(F)) {
    Thread = F.getArg(F.arg_size() - 1);
  } else {
    BarrierChecks Barriers(F, Table);
    beginKernel(Barriers);
  }
  listEscaped(Escaped);
  for (const MemoryUse &Each : Uses)
    check(Each);
  for (CallInst *Call : HeapCalls)
    checkHeap(*Call);
  return Thread;
}

/// Takes away what would let an optimiser conclude that every access is right.
static void dropPromises(Function &F) {
  dropLifetimes(F);
  expandConstants(F);
  F.removeFnAttr(Attribute::SanitizeThread);
  F.removeFnAttr(Attribute::Memory);
  for (Argument &Parameter : F.args())
    Parameter.removeAttr(Attribute::NoAlias);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Step = dyn_cast<GetElementPtrInst>(&I))
      Step->setNoWrapFlags(GEPNoWrapFlags::none());
    else if (calledPrimitive(I).starts_with("llvm.var.annotation"))
      I.eraseFromParent();
}

/// Gives Body one more parameter, for which its callers pass poison.
static Function *addThreadParameter(Function &Body) {
  auto *Pointer = PointerType::get(Body.getContext(), GenericSpace);
  auto Types = to_vector(Body.getFunctionType()->params());
  Types.push_back(Pointer);
  Function *Wider = Function::Create(
      FunctionType::get(Body.getReturnType(), Types, /*isVarArg=*/false),
      Body.getLinkage(), "", Body.getParent());
  Wider->copyAttributesFrom(&Body);
  Wider->setSubprogram(Body.getSubprogram());
  Wider->takeName(&Body);
  Wider->splice(Wider->begin(), &Body);
  for (auto [From, To] : zip(Body.args(), Wider->args()))
    From.replaceAllUsesWith(&To);
  while (!Body.use_empty()) {
    auto *Old = cast<CallInst>(Body.user_back());
    SmallVector<Value *> Arguments(Old->args());
    Arguments.push_back(PoisonValue::get(Pointer));
    CallInst *New = IRBuilder<>(Old).CreateCall(Wider, Arguments);
    New->setCallingConv(Old->getCallingConv());
    Old->replaceAllUsesWith(New);
    Old->eraseFromParent();
  }
  Body.eraseFromParent();
  return Wider;
}

void insertChecks(Module &M) {
  const CheckRequest Request = readCheckRequest(M);
  if (!Request.Kinds)
    return;
  SmallVector<Function *> Functions = kernelsOf(M);
  for (Function *Kernel : Functions) {
    settlePoints(*Kernel);
    Kernel->addFnAttr(SettledAttribute);
  }
  for (Function *Body : filter_to_vector(
           make_pointer_range(M), [](Function *F) { return isSharedBody(*F); }))
    Functions.push_back(addThreadParameter(*Body));

  Sites Table(M, Request);
  for (Function *F : Functions) {
    dropPromises(*F);
    Value *Thread = Checker(*F, Table).run();
    for (Instruction &I : instructions(*F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledFunction() &&
          isSharedBody(*Call->getCalledFunction()))
        Call->setArgOperand(Call->arg_size() - 1, Thread);
  }
  Table.finish();
}

} // namespace hipshot::spirv

#undef DEBUG_TYPE
