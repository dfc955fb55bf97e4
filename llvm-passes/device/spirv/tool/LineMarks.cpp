#include "device/spirv/tool/LineMarks.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

static const DILocation *lineOf(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc();
  return Location && Location->getLine() != 0 ? Location : nullptr;
}

/// The backend can leave a declaration's parameter among those of its caller.
static Function *defineMark(Module &M) {
  IRBuilder<> B(M.getContext());
  Function *Mark =
      Function::Create(FunctionType::get(B.getVoidTy(), B.getInt32Ty(), false),
                       GlobalValue::ExternalLinkage, spirv::LineMarkName, M);
  Mark->setCallingConv(CallingConv::SPIR_FUNC);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Mark));
  B.CreateRetVoid();
  return Mark;
}

bool spirv::asksForLines(const Module &M) {
  return any_of(M.debug_compile_units(), [](const DICompileUnit *Unit) {
    return Unit->getFlags() == "-g";
  });
}

spirv::LineMarks spirv::markLines(Module &M) {
  Function *Callee = defineMark(M);
  LineMarks Marks;
  DenseMap<std::pair<const Function *, const DILocation *>, uint32_t> Numbers;
  auto Mark = [&](Instruction &Before, const DILocation *Location) {
    const Function *Holder = Before.getFunction();
    auto [Number, IsNew] =
        Numbers.try_emplace({Holder, Location}, Marks.size() + 1);
    if (IsNew)
      Marks.push_back({Holder->getSubprogram(), Location});
    IRBuilder<> B(&Before);
    B.CreateCall(Callee, B.getInt32(Number->second))
        ->setCallingConv(CallingConv::SPIR_FUNC);
  };

  for (Function &F : M) {
    if (!F.getSubprogram())
      continue;
    for (BasicBlock &Block : F) {
      // What the lowering added has no line, and takes its neighbour's.
      auto Body = make_range(Block.getFirstNonPHIOrDbgOrAlloca(), Block.end());
      auto First = find_if(Body, lineOf);
      const DILocation *Current =
          First == Block.end() ? nullptr : lineOf(*First);
      Mark(*Body.begin(), Current);
      for (Instruction &I : Body)
        if (const DILocation *Own = lineOf(I); Own && Own != Current)
          Mark(I, Current = Own);
    }
  }
  return Marks;
}
