// Defines the functions of the support library that the module calls.
#include "device/spirv/abi/support/SupportLibrary.h"
#include "device/spirv/abi/Passes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace hipshot::spirv {

static constexpr unsigned char Bitcode[] = {
#include "support.inc"
};

CallInst *callSupport(IRBuilderBase &Builder, StringRef Name, Type *Result,
                      ArrayRef<Value *> Arguments) {
  auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  FunctionCallee Callee =
      Builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          Name, FunctionType::get(Result, Types, /*isVarArg=*/false));
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call = Builder.CreateCall(Callee, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

AllocaInst *createLocal(IRBuilderBase &Builder, Type *Ty, const Twine &Name) {
  BasicBlock &Entry = Builder.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty, nullptr, Name);
}

StringRef calledPrimitive(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->isDeclaration() ? Callee->getName() : "";
}

void linkSupportLibrary(Module &M) {
  if (none_of(M, [](const Function &F) {
        return F.getName().starts_with("__hipshot_");
      }))
    return;
  StringRef Bytes(reinterpret_cast<const char *>(Bitcode), sizeof Bitcode);
  std::unique_ptr<Module> Library =
      cantFail(parseBitcodeFile({Bytes, "support"}, M.getContext()));
  // Nothing but the definitions should reach M.
  for (NamedMDNode &Node : make_early_inc_range(Library->named_metadata()))
    Library->eraseNamedMetadata(&Node);
  for (GlobalVariable &List : make_early_inc_range(Library->globals()))
    if (List.hasAppendingLinkage())
      List.eraseFromParent();
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());

  Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded,
                      [](Module &M, const StringSet<> &Linked) {
                        for (StringRef Name : Linked.keys())
                          if (Function *F = M.getFunction(Name))
                            F->setLinkage(GlobalValue::InternalLinkage);
                      });
}

} // namespace hipshot::spirv
