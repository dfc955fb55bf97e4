// Plain scalars and pointers are passed as parameters. Other values, and all
// results, go through one private struct.
#include "device/spirv/Outline.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace hipshot;

/// SPIR-V's limit, less one for the struct.
static constexpr size_t MostParameters = 254;

bool spirv::isPlainScalar(const Type *T) {
  return T->isIntegerTy(32) || T->isIntegerTy(64) || T->isFloatTy() ||
         T->isDoubleTy();
}

CallInst *spirv::outlineBlocks(ArrayRef<BasicBlock *> Blocks,
                               const CodeExtractorAnalysisCache &Cache) {
  CodeExtractor Extractor(Blocks, /*DT=*/nullptr, /*AggregateArgs=*/true);
  SetVector<Value *> Inputs, Outputs;
  Extractor.findInputsOutputs(Inputs, Outputs, {});
  Inputs.remove_if([](Value *Input) {
    return !isPlainScalar(Input->getType()) && !Input->getType()->isPointerTy();
  });
  for (Value *Input : Inputs.getArrayRef().take_front(MostParameters))
    Extractor.excludeArgFromAggregate(Input);
  Function *Body = Extractor.extractCodeRegion(Cache);
  if (!Body)
    return nullptr;
  Body->setCallingConv(CallingConv::SPIR_FUNC);
  Body->setAttributes({});
  Body->addFnAttr(Attribute::NoInline);
  auto *Call = cast<CallInst>(Body->user_back());
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}
