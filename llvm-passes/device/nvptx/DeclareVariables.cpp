// In PTX an initialiser may name only variables that were declared before it,
// and LLVM, which writes no declarations, gives up on a cycle. So one variable
// of each cycle is declared ahead in assembly, and the module refers to it
// through a stand-in that has its symbol and is never written out.
//
// ptxas warns of every such declaration, as it does of a variable that nothing
// defines. The driver drops those warnings, so the true ones are given here.

#include "SymbolNames.h"
#include "device/Target.h"
#include "device/nvptx/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace hipshot;

namespace {

/// Finds the variables that a depth-first search meets within themselves.
struct CycleFinder {
  void visit(Constant &C) {
    auto *Variable = dyn_cast<GlobalVariable>(&C);
    if (isa<Function, ConstantData>(C))
      return;
    if (Variable && !Seen.insert(Variable).second) {
      if (Active.contains(Variable))
        Heads.insert(Variable);
      return;
    }
    if (Variable)
      Active.insert(Variable);
    for (Value *Part : C.operand_values())
      visit(*cast<Constant>(Part));
    Active.erase(Variable);
  }

  SmallPtrSet<GlobalVariable *, 8> Seen, Active;
  SetVector<GlobalVariable *> Heads;
};

} // namespace

static constexpr uint64_t AddressBytes = 8;

static bool hasAlignedAddresses(const Constant &C, uint64_t Offset,
                                const DataLayout &DL) {
  if (!isa<ConstantAggregate>(C))
    return !C.needsRelocation() || Offset % AddressBytes == 0;
  auto *Struct = dyn_cast<StructType>(C.getType());
  return all_of(C.operands(), [&](const Use &Part) {
    unsigned Index = Part.getOperandNo();
    uint64_t Start = Struct
                         ? DL.getStructLayout(Struct)->getElementOffset(Index)
                         : Index * DL.getTypeAllocSize(Part->getType());
    return hasAlignedAddresses(*cast<Constant>(Part), Offset + Start, DL);
  });
}

/// ptxas wants the type that LLVM will give the definition.
static std::string declarationOf(const GlobalVariable &Variable) {
  const DataLayout &DL = Variable.getDataLayout();
  Type *Stored = Variable.getValueType();
  bool InWords = DL.getTypeStoreSize(Stored) % AddressBytes == 0 &&
                 hasAlignedAddresses(*Variable.getInitializer(), 0, DL);
  bool IsConstant = Variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_CONST;
  return (Twine(".extern ") + (IsConstant ? ".const " : ".global ") +
          (InWords ? ".u64 " : ".u8 ") + Variable.getName() +
          (Stored->isIntOrPtrTy() ? ";" : "[];"))
      .str();
}

static void declareAhead(GlobalVariable &Variable) {
  Module &M = *Variable.getParent();
  if (Variable.hasLocalLinkage())
    Variable.setName(portableSymbolName(Variable.getName()));
  Variable.setLinkage(GlobalValue::ExternalLinkage);
  M.appendModuleInlineAsm(declarationOf(Variable));

  // LLVM drops a leading \1 from a symbol, and skips this section.
  auto *StandIn = new GlobalVariable(
      M, Variable.getValueType(), Variable.isConstant(),
      GlobalValue::ExternalLinkage, nullptr, "\1" + Variable.getName(), nullptr,
      GlobalValue::NotThreadLocal, Variable.getAddressSpace());
  StandIn->setAlignment(Variable.getAlign());
  StandIn->setSection("llvm.metadata");
  Variable.replaceAllUsesWith(StandIn);
}

static void warnIfUndefined(GlobalVariable &Variable) {
  Variable.removeDeadConstantUsers();
  if (!Variable.isDeclaration() || Variable.use_empty() ||
      Variable.hasSection() || Variable.getAddressSpace() == SharedSpace)
    return;
  Variable.getContext().diagnose(DiagnosticInfoGeneric(
      "undefined device variable '" + demangle(Variable.getName()) +
          "' gets storage of its own; if another file defines it, compile "
          "with -fgpu-rdc",
      DS_Warning));
}

bool nvptx::declareVariables(Module &M, ModuleAnalysisManager &) {
  CycleFinder Cycles;
  for (GlobalVariable &Variable : M.globals()) {
    warnIfUndefined(Variable);
    Cycles.visit(Variable);
  }
  for (GlobalVariable *Head : Cycles.Heads)
    declareAhead(*Head);
  return !Cycles.Heads.empty();
}
