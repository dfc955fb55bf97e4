// Moves every variable in global memory into one segment, which the backend
// allocates and initialises. OpenCL cannot give the host a variable's address,
// and SPIR-V's readers cannot put one in an initialiser.
#include "abi/SpirvLayout.h"
#include "abi/SpirvServices.h"
#include "device/ModuleFacts.h"
#include "device/spirv/abi/Passes.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace hipshot::spirv {
namespace {

/// Writes initialisers whose only addresses lie in the segment.
class ContentWriter {
public:
  ContentWriter(SpirvSegment &Segment, const GlobalVariable &Base)
      : Segment(Segment), Base(Base), Layout(Base.getDataLayout()) {}

  /// Returns false if the value is not known until run time.
  bool write(Constant &C, uint64_t Offset);

private:
  bool writeAddress(Constant &C, uint64_t Offset);
  void writeBytes(StringRef Bytes, uint64_t Offset);
  void writeInteger(const APInt &Value, uint64_t Offset);
  uint64_t offsetOfElement(Type *Ty, unsigned Index) const;

  SpirvSegment &Segment;
  const GlobalVariable &Base;
  const DataLayout &Layout;
};

} // namespace

void ContentWriter::writeBytes(StringRef Bytes, uint64_t Offset) {
  std::string &Contents = Segment.Contents;
  Contents.resize(std::max(Contents.size(), Offset + Bytes.size()));
  Contents.replace(Offset, Bytes.size(), Bytes);
}

void ContentWriter::writeInteger(const APInt &Value, uint64_t Offset) {
  writeBytes({reinterpret_cast<const char *>(Value.getRawData()),
              divideCeil(Value.getBitWidth(), 8)},
             Offset);
}

uint64_t ContentWriter::offsetOfElement(Type *Ty, unsigned Index) const {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return Layout.getStructLayout(Struct)->getElementOffset(Index);
  return Index * Layout.getTypeAllocSize(Ty->getContainedType(0));
}

bool ContentWriter::writeAddress(Constant &C, uint64_t Offset) {
  if (Layout.getTypeSizeInBits(C.getType()) != 64)
    return false;
  APInt Address(64, 0);
  Value *Root = &C;
  while (auto *Step = dyn_cast<ConstantExpr>(Root)) {
    if (auto *Index = dyn_cast<GEPOperator>(Step)) {
      if (!Index->accumulateConstantOffset(Layout, Address))
        return false;
    } else if (Step->getOpcode() == Instruction::Add &&
               isa<ConstantInt>(Step->getOperand(1))) {
      Address += cast<ConstantInt>(Step->getOperand(1))->getValue();
    } else if (!Step->isCast()) {
      return false;
    }
    Root = Step->getOperand(0);
  }
  if (Root == &Base)
    Segment.Relocations.push_back(Offset);
  else if (auto *Number = dyn_cast<ConstantInt>(Root))
    Address += Number->getValue().zextOrTrunc(64);
  else if (!isa<ConstantPointerNull>(Root))
    return false;
  writeInteger(Address, Offset);
  return true;
}

bool ContentWriter::write(Constant &C, uint64_t Offset) {
  Type *Ty = C.getType();
  if (C.isNullValue() || isa<UndefValue>(C))
    return true;
  if (auto *Data = dyn_cast<ConstantDataSequential>(&C)) {
    writeBytes(Data->getRawDataValues(), Offset);
  } else if (Ty->isAggregateType() || Ty->isVectorTy()) {
    for (unsigned I = 0; Constant *Element = C.getAggregateElement(I); ++I)
      if (!write(*Element, Offset + offsetOfElement(Ty, I)))
        return false;
  } else if (auto *Integer = dyn_cast<ConstantInt>(&C)) {
    writeInteger(Integer->getValue(), Offset);
  } else if (auto *Real = dyn_cast<ConstantFP>(&C)) {
    writeInteger(Real->getValue().bitcastToAPInt(), Offset);
  } else {
    return writeAddress(C, Offset);
  }
  return true;
}

static bool isServicePointer(const GlobalVariable *G) {
  return G->getName() == ReportsSymbol || G->getName() == HeapSymbol;
}

/// The variables to place, those with only zeros last so that they take no room
/// in the image, and the runtime's own after all. Variables that nothing can
/// reach are left out.
static SmallVector<GlobalVariable *> findVariables(Module &M,
                                                   const StringSet<> &Named) {
  SmallVector<GlobalVariable *> Variables, Zeroed;
  for (GlobalVariable &G : M.globals()) {
    G.removeDeadConstantUsers();
    if (G.hasInitializer() && G.getAddressSpace() != SharedSpace &&
        (!G.use_empty() || Named.contains(G.getName())))
      (G.getInitializer()->isNullValue() ? Zeroed : Variables).push_back(&G);
  }
  copy_if(Zeroed, std::back_inserter(Variables), std::not_fn(isServicePointer));
  copy_if(Zeroed, std::back_inserter(Variables), isServicePointer);
  return Variables;
}

/// The variables that the host may ask for.
static StringSet<> findNamedVariables(Module &M, const ImageFacts &Facts) {
  StringSet<> Names;
  for (const VariableFacts &Variable : Facts.Variables)
    Names.insert(Variable.Name);
  for (StringRef Name : {ReportsSymbol, HeapSymbol})
    if (GlobalVariable *G = M.getNamedGlobal(Name); G && G->hasNUsesOrMore(1))
      Names.insert(Name);
  return Names;
}

void placeVariables(Module &M) {
  ImageFacts Facts = readFacts(M);
  removeFromUsedLists(M, [](Constant *) { return true; });
  StringSet<> Named = findNamedVariables(M, Facts);
  SmallVector<GlobalVariable *> Variables = findVariables(M, Named);

  const DataLayout &Layout = M.getDataLayout();
  Type *Byte = Type::getInt8Ty(M.getContext());
  auto *Base =
      new GlobalVariable(M, ArrayType::get(Byte, 0), /*isConstant=*/false,
                         GlobalValue::ExternalLinkage, nullptr, SegmentSymbol,
                         nullptr, GlobalValue::NotThreadLocal, GlobalSpace);
  SpirvSegment Segment;
  SmallVector<uint64_t> Offsets;
  // Keeps an overrun of the program's variables from the runtime's pointers.
  constexpr uint64_t GapBytes = 16 << 10;
  uint64_t Gap = 0;
  for (GlobalVariable *G : Variables) {
    if (isServicePointer(G))
      Segment.Size += std::exchange(Gap, 0);
    else if (!G->isConstant())
      Gap = GapBytes;
    // Programs read arrays of small elements as vectors, as a GPU lets them.
    Align Alignment = std::max(Layout.getPreferredAlign(G), Align(16));
    uint64_t Offset = Offsets.emplace_back(alignTo(Segment.Size, Alignment));
    uint64_t Size = Layout.getTypeAllocSize(G->getValueType());
    Segment.Size = Offset + Size;
    Segment.Alignment = std::max(Segment.Alignment, Alignment.value());
    if (Named.contains(G->getName()))
      Segment.Symbols.push_back({G->getName().str(), Offset, Size});
    Constant *Address = ConstantExpr::getGetElementPtr(
        Byte, Base, ConstantInt::get(Type::getInt64Ty(M.getContext()), Offset));
    G->replaceAllUsesWith(
        ConstantExpr::getPointerBitCastOrAddrSpaceCast(Address, G->getType()));
  }

  ContentWriter Writer(Segment, *Base);
  for (auto [G, Offset] : zip(Variables, Offsets)) {
    if (!Writer.write(*G->getInitializer(), Offset))
      M.getContext().emitError(
          "the initial value of '" + demangle(G->getName()) +
          "' holds an address that is not in this module's "
          "global memory");
    G->eraseFromParent();
  }
  Facts.TargetData = encodeTargetData(Segment);
  writeFacts(M, Facts);
}

} // namespace hipshot::spirv
