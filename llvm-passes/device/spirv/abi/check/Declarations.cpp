#include "device/spirv/abi/check/Declarations.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace hipshot::spirv {

/// Holds a name, and then FILE:LINE.
static constexpr StringLiteral DeclarationName = "hipshot.declaration";

static MDNode *declarationOf(const DIVariable &Variable, const Module &M) {
  LLVMContext &Context = Variable.getContext();
  if (Variable.getName().empty() || Variable.getLine() == 0)
    return nullptr;
  SmallString<128> Path(Variable.getFilename());
  // A path from the compiler's own folder reads as the user wrote it.
  if (Variable.getDirectory() !=
      (*M.debug_compile_units_begin())->getDirectory())
    sys::path::make_absolute(Variable.getDirectory(), Path);
  const std::string Place = (Path + ":" + Twine(Variable.getLine())).str();
  return MDNode::get(Context, {MDString::get(Context, Variable.getName()),
                               MDString::get(Context, Place)});
}

void keepDeclarations(Module &M) {
  for (GlobalVariable &Variable : M.globals())
    if (const auto *Described = cast_or_null<DIGlobalVariableExpression>(
            Variable.getMetadata(LLVMContext::MD_dbg)))
      Variable.setMetadata(DeclarationName,
                           declarationOf(*Described->getVariable(), M));
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (Value *Address = Record.getVariableLocationOp(0))
          if (auto *Local = dyn_cast<AllocaInst>(Address->stripPointerCasts()))
            Local->setMetadata(DeclarationName,
                               declarationOf(*Record.getVariable(), M));
  stripNonLineTableDebugInfo(M);
}

static std::string nameFromSymbol(StringRef Symbol) {
  // The first values of a constant array lie in "__const.FUNCTION.NAME".
  if (Symbol.starts_with("__const."))
    return Symbol.rsplit('.').second.str();
  // Inlining and linking add suffixes.
  const std::string Name = demangle(Symbol.split('.').first);
  const size_t Function = Name.rfind(")::");
  return Function == std::string::npos ? Name : Name.substr(Function + 3);
}

void readDeclaration(const Value &Object, checker::Object &Result) {
  const MDNode *Declared = nullptr;
  if (const auto *Variable = dyn_cast<GlobalVariable>(&Object))
    Declared = Variable->getMetadata(DeclarationName);
  else if (const auto *Local = dyn_cast<AllocaInst>(&Object))
    Declared = Local->getMetadata(DeclarationName);
  if (!Declared) {
    Result.Name = nameFromSymbol(Object.getName());
    return;
  }
  Result.Name = cast<MDString>(Declared->getOperand(0))->getString();
  Result.Place = cast<MDString>(Declared->getOperand(1))->getString();
}

} // namespace hipshot::spirv
