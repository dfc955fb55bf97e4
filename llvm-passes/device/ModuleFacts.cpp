#include "device/ModuleFacts.h"

#include "device/Target.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

ImageFacts hipshot::readFacts(const Module &M) {
  const GlobalVariable *Holder = M.getNamedGlobal(FactsSymbol);
  if (!Holder)
    return {};
  std::string Error;
  std::optional<ImageFacts> Facts = decodeFacts(
      cast<ConstantDataArray>(Holder->getInitializer())->getAsString(), Error);
  if (!Facts)
    M.getContext().emitError("hipshot: " + Error);
  return Facts.value_or(ImageFacts());
}

void hipshot::writeFacts(Module &M, const ImageFacts &Facts) {
  Constant *Bytes = ConstantDataArray::getString(
      M.getContext(), encodeFacts(Facts), /*AddNull=*/false);
  if (GlobalVariable *Holder = M.getNamedGlobal(FactsSymbol)) {
    Holder->replaceInitializer(Bytes);
    return;
  }
  auto *Holder = new GlobalVariable(
      M, Bytes->getType(), /*isConstant=*/true, GlobalValue::ExternalLinkage,
      Bytes, FactsSymbol, nullptr, GlobalValue::NotThreadLocal, GlobalSpace);
  Holder->setVisibility(GlobalValue::ProtectedVisibility);
}
