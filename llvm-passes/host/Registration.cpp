#include "host/Registration.h"

#include "SymbolNames.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace hipshot;

/// Users' constructors start at 101, and may launch kernels.
static constexpr int RegistrationPriority = 100;

static SmallVector<CallInst *> callsTo(Module &M, StringRef Name) {
  SmallVector<CallInst *> Calls;
  if (Function *F = M.getFunction(Name))
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Calls.push_back(Call);
  return Calls;
}

static void replaceCall(CallInst &Call, StringRef Name,
                        ArrayRef<Value *> Arguments) {
  IRBuilder<> Builder(&Call);
  SmallVector<Type *> Types(
      map_range(Arguments, [](Value *V) { return V->getType(); }));
  Builder.CreateCall(
      Call.getModule()->getOrInsertFunction(
          Name, FunctionType::get(Builder.getVoidTy(), Types, false)),
      Arguments);
  Call.eraseFromParent();
}

static Constant *deviceName(CallInst &Call, unsigned Operand,
                            const KernelLayout &Layout = {}) {
  auto *Text = cast<Constant>(Call.getArgOperand(Operand));
  StringRef Name;
  getConstantStringInfo(Text, Name);
  std::string Portable = portableSymbolName(Layout.symbolFor(Name));
  if (Portable == Name)
    return Text;
  return IRBuilder<>(&Call).CreateGlobalString(Portable);
}

static GlobalVariable *createDescriptor(Module &M, Constant *Name,
                                        const KernelLayout &Layout) {
  IRBuilder<> Builder(M.getContext());
  SmallVector<uint32_t> Words;
  for (ArgumentSlot Slot : Layout.slots())
    Words.append({Slot.Offset, Slot.Size});
  Constant *SlotData = ConstantDataArray::get(M.getContext(), Words);
  auto *Slots = new GlobalVariable(M, SlotData->getType(), /*isConstant=*/true,
                                   GlobalValue::PrivateLinkage, SlotData,
                                   "hipshot.arguments");
  Slots->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);

  // Private, so that a descriptor always goes with its own unit's image.
  Constant *Fields = ConstantStruct::getAnon(
      {Builder.getInt32(DescriptorVersion),
       Builder.getInt32(Layout.blockSize()), Builder.getInt64(Layout.Hash),
       Name, Slots, Builder.getInt64(Layout.Arguments.size()),
       ConstantPointerNull::get(Builder.getPtrTy())});
  return new GlobalVariable(M, Fields->getType(), /*isConstant=*/false,
                            GlobalValue::PrivateLinkage, Fields,
                            "hipshot.descriptor");
}

static void registerEarly(Module &M) {
  transformGlobalCtors(M, [](Constant *Entry) {
    Constant *Constructor = Entry->getAggregateElement(1);
    if (!Constructor->getName().starts_with("__hip_module_ctor"))
      return Entry;
    auto *Type = cast<StructType>(Entry->getType());
    return ConstantStruct::get(
        Type, ConstantInt::get(Type->getElementType(0), RegistrationPriority),
        Constructor, Entry->getAggregateElement(2));
  });
}

bool hipshot::hasStockRegistration(const Module &M) {
  return M.getFunction("__hipRegisterFatBinary") != nullptr;
}

DenseMap<Function *, GlobalVariable *> hipshot::rewriteRegistration(
    Module &M, const MapVector<Function *, KernelLayout> &Layouts) {
  DenseMap<Function *, GlobalVariable *> Descriptors;
  for (CallInst *Call : callsTo(M, "__hipRegisterFunction")) {
    auto *Handle = cast<GlobalVariable>(Call->getArgOperand(1));
    auto *Stub = cast<Function>(Handle->getInitializer());
    const auto *Found = Layouts.find(Stub);
    if (Found == Layouts.end()) {
      M.getContext().emitError("hipshot: kernel " + Handle->getName() +
                               " has no argument layout; compile it with "
                               "-fplugin=libhipshot-plugin.so");
      continue;
    }
    GlobalVariable *Descriptor = Descriptors[Stub] =
        createDescriptor(M, deviceName(*Call, 2, Found->second), Found->second);
    replaceCall(*Call, "hipshotRegisterKernel",
                {Call->getArgOperand(0), Handle, Descriptor});
  }
  for (CallInst *Call : callsTo(M, "__hipRegisterVar"))
    replaceCall(*Call, "hipshotRegisterVariable",
                {Call->getArgOperand(0), Call->getArgOperand(1),
                 deviceName(*Call, 2), Call->getArgOperand(5)});
  for (CallInst *Call : callsTo(M, "__hipRegisterManagedVar")) {
    SmallVector<Value *> Arguments(Call->args());
    Arguments[3] = deviceName(*Call, 3);
    replaceCall(*Call, "hipshotRegisterManagedVariable", Arguments);
  }

  if (Function *Register = M.getFunction("__hipRegisterFatBinary"))
    Register->setName("hipshotRegisterImage");
  if (Function *Unregister = M.getFunction("__hipUnregisterFatBinary"))
    Unregister->setName("hipshotUnregisterImage");
  registerEarly(M);
  return Descriptors;
}

void hipshot::eraseUnusedStockDeclarations(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty() &&
        (F.getName().starts_with("__hip") ||
         F.getName().starts_with("hipLaunchKernel")))
      F.eraseFromParent();
}
