// Gives each kernel the parameters that SpirvEntry describes: the host's
// argument block, its noalias pointers, and one buffer of local memory that
// holds all of its shared variables.
#include "abi/SpirvLayout.h"
#include "device/ModuleFacts.h"
#include "device/spirv/Alignment.h"
#include "device/spirv/Diagnostics.h"
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/parameters/Arguments.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace hipshot::spirv {

/// What every driver gives a parameter in local memory.
static constexpr Align LocalAlignment = Align::Constant<128>();

/// The parameters that every driver takes, in bytes.
static constexpr size_t MostParameterBytes = 1024;
/// Leaves room for the block's address and for local memory.
static constexpr size_t MostPointers = MostParameterBytes / 8 - 2;

using VariableUses = MapVector<GlobalVariable *, SmallVector<Use *>>;

static bool isShared(const GlobalVariable &G) {
  return G.getAddressSpace() == SharedSpace;
}

static VariableUses findUses(Function &Kernel) {
  VariableUses Uses;
  for (Instruction &I : instructions(Kernel))
    for (Use &Operand : I.operands())
      if (auto *G = dyn_cast<GlobalVariable>(Operand))
        Uses[G].push_back(&Operand);
  return Uses;
}

static std::optional<uint32_t> offsetOf(const Argument &Parameter) {
  uint32_t Offset = 0;
  if (Parameter.getAttributes()
          .getAttribute("hipshot-offset")
          .getValueAsString()
          .getAsInteger(10, Offset))
    return std::nullopt;
  return Offset;
}

static bool staysPointer(const Argument &Parameter) {
  return Parameter.hasNoAliasAttr() && !Parameter.use_empty() &&
         !Parameter.hasPointeeInMemoryValueAttr();
}

static void dropSurplusPointers(Function &Kernel) {
  size_t Count = 0;
  for (Argument &Parameter : Kernel.args())
    if (staysPointer(Parameter) && ++Count > MostPointers)
      Parameter.removeAttr(Attribute::NoAlias);
}

static bool fitsParameters(const SpirvEntry &Entry) {
  size_t Pointers = 1 + Entry.PointerOffsets.size() + Entry.UsesLocalMemory;
  return Entry.SegmentOffset + 8 * Pointers <= MostParameterBytes;
}

static SpirvEntry describeParameters(Function &Kernel,
                                     const VariableUses &Uses) {
  SpirvEntry Entry;
  for (Argument &Parameter : Kernel.args()) {
    Type *Ty = Parameter.getPointeeInMemoryValueType();
    uint32_t End =
        *offsetOf(Parameter) +
        Kernel.getDataLayout().getTypeAllocSize(Ty ? Ty : Parameter.getType());
    Entry.SegmentOffset = std::max<uint32_t>(Entry.SegmentOffset,
                                             alignTo(End, ParameterAlignment));
    if (staysPointer(Parameter))
      Entry.PointerOffsets.push_back(*offsetOf(Parameter));
  }
  Entry.UsesLocalMemory =
      any_of(Uses.keys(), [](GlobalVariable *G) { return isShared(*G); });
  return Entry;
}

/// Returns a kernel with the new parameters, and with Old's name and body.
static Function *createPackedKernel(Function &Old, const SpirvEntry &Entry) {
  LLVMContext &Context = Old.getContext();
  SmallVector<Type *> Types;
  SmallVector<AttributeSet> Attributes;
  auto AddPointer = [&](unsigned Space, const AttrBuilder &Builder) {
    Types.push_back(PointerType::get(Context, Space));
    Attributes.push_back(AttributeSet::get(Context, Builder));
  };

  Type *Block = StructType::get(
      ArrayType::get(Type::getInt64Ty(Context), Entry.SegmentOffset / 8 + 1));
  AttrBuilder OfBlock(Context);
  OfBlock.addAlignmentAttr(ParameterAlignment);
  if (fitsParameters(Entry))
    AddPointer(PrivateSpace, OfBlock.addByValAttr(Block));
  else
    AddPointer(GlobalSpace, OfBlock.addAttribute(Attribute::NoAlias)
                                .addAttribute(Attribute::ReadOnly));
  for (Argument &Parameter : make_filter_range(Old.args(), staysPointer))
    AddPointer(GlobalSpace, AttrBuilder(Context, Parameter.getAttributes())
                                .removeAttribute("hipshot-offset"));
  if (Entry.UsesLocalMemory)
    AddPointer(SharedSpace,
               AttrBuilder(Context).addAlignmentAttr(LocalAlignment));

  Function *New = Function::Create(
      FunctionType::get(Type::getVoidTy(Context), Types, /*isVarArg=*/false),
      Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setAttributes(AttributeList::get(
      Context, Old.getAttributes().getFnAttrs(), {}, Attributes));
  New->setSubprogram(Old.getSubprogram());
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  New->getArg(0)->setName("block");
  return New;
}

static Value *offsetBy(IRBuilderBase &Builder, Value *Base, uint64_t Offset) {
  return Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Base, Offset);
}

static Value *loadFromBlock(IRBuilderBase &Builder, Value *Block, Type *Ty,
                            uint32_t Offset) {
  Type *Stored = Ty->isIntegerTy(1) ? Builder.getInt8Ty() : Ty;
  return Builder.CreateTruncOrBitCast(
      Builder.CreateAlignedLoad(Stored, offsetBy(Builder, Block, Offset),
                                commonAlignment(ParameterAlignment, Offset)),
      Ty);
}

static void replaceParameters(IRBuilderBase &Builder, Function &Old,
                              Function &New) {
  Argument *Block = New.getArg(0), *NextPointer = Block + 1;
  for (Argument &Parameter : Old.args()) {
    if (Parameter.use_empty())
      continue;
    Type *Ty = Parameter.getType();
    uint32_t Offset = *offsetOf(Parameter);
    if (Parameter.hasPointeeInMemoryValueAttr() && !Block->hasByValAttr()) {
      auto *Address = cast<Instruction>(offsetBy(Builder, Block, Offset));
      redirectReads(Parameter, *Address);
      // That may have replaced the instruction that the builder was at.
      Builder.SetInsertPoint(Address->getNextNode());
      continue;
    }
    Value *Replacement = nullptr;
    if (staysPointer(Parameter))
      Replacement = Builder.CreateAddrSpaceCast(NextPointer++, Ty);
    else if (Parameter.hasPointeeInMemoryValueAttr())
      Replacement =
          Builder.CreateAddrSpaceCast(offsetBy(Builder, Block, Offset), Ty);
    else
      Replacement = loadFromBlock(Builder, Block, Ty, Offset);
    Parameter.replaceAllUsesWith(Replacement);
  }
}

static void replaceUses(ArrayRef<Use *> Uses, Value *Replacement) {
  for (Use *U : Uses)
    U->set(Replacement);
}

/// All dynamic arrays begin at one address, after the other variables.
static void placeSharedVariables(IRBuilderBase &Builder, Function &Kernel,
                                 const VariableUses &Uses, SpirvEntry &Entry) {
  const DataLayout &Layout = Kernel.getDataLayout();
  Align Greatest = LocalAlignment;
  for (GlobalVariable *G : Uses.keys())
    if (isShared(*G))
      Greatest = std::max(Greatest, G->getAlign().valueOrOne());
  Value *Base = Kernel.getArg(Kernel.arg_size() - 1);
  if (Greatest > LocalAlignment)
    Base = alignUp(Builder, Base, Greatest);
  uint64_t End = 0, DeclaredBytes = 0;
  for (const auto &[G, UsesOfG] : Uses) {
    if (!isShared(*G) || G->isDeclaration())
      continue;
    uint64_t Offset =
        alignTo(End, std::max(Layout.getPreferredAlign(G), Align(16)));
    uint64_t Size = Layout.getTypeAllocSize(G->getValueType());
    replaceUses(UsesOfG, offsetBy(Builder, Base, Offset));
    End = Offset + Size;
    if (!G->getName().starts_with("__hipshot_"))
      DeclaredBytes += Size;
  }
  End = alignTo(End, Greatest);
  for (const auto &[G, UsesOfG] : Uses)
    if (isShared(*G) && G->isDeclaration())
      replaceUses(UsesOfG, offsetBy(Builder, Base, End));
  Entry.FixedLocalBytes = std::min<uint64_t>(
      End + Greatest.value() - LocalAlignment.value(), UINT32_MAX);
  Entry.StaticSharedBytes = std::min<uint64_t>(DeclaredBytes, UINT32_MAX);
}

static SpirvEntry pack(Function &Old, GlobalVariable *Segment) {
  dropSurplusPointers(Old);
  SpirvEntry Entry = describeParameters(Old, findUses(Old));
  // Barriers may have made a thread keep the address of an argument.
  if (!fitsParameters(Entry))
    copyArgumentsUnlessOnlyRead(Old);
  Function *New = createPackedKernel(Old, Entry);
  IRBuilder<> Builder(&New->front(),
                      New->front().getFirstNonPHIOrDbgOrAlloca());
  replaceParameters(Builder, Old, *New);
  VariableUses Uses = findUses(*New);
  if (Uses.contains(Segment))
    replaceUses(Uses[Segment],
                loadFromBlock(Builder, New->getArg(0), Segment->getType(),
                              Entry.SegmentOffset));
  if (Entry.UsesLocalMemory)
    placeSharedVariables(Builder, *New, Uses, Entry);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
  return Entry;
}

void packParameters(Module &M) {
  GlobalVariable *Segment = M.getNamedGlobal(SegmentSymbol);
  SmallVector<Constant *> Replaced;
  for (GlobalVariable &G : M.globals())
    if (isShared(G) || &G == Segment)
      Replaced.push_back(&G);
  // LLVM takes quadratic time over expressions, and is left the aggregates.
  for (Function *Kernel : kernelsOf(M))
    expandConstants(*Kernel);
  convertUsersOfConstantsToInstructions(Replaced);

  StringMap<SpirvEntry> Entries;
  for (Function *Kernel : kernelsOf(M)) {
    std::string Name = Kernel->getName().str();
    if (all_of(Kernel->args(), offsetOf))
      Entries[Name] = pack(*Kernel, Segment);
    else
      reportUnsupported(*Kernel, "this kernel has no argument layout; compile "
                                 "it with Hipshot's plugin");
  }

  ImageFacts Facts = readFacts(M);
  for (KernelFacts &Kernel : Facts.Kernels) {
    SpirvKernel Layout{{Entries.lookup(Kernel.Name)}};
    for (const VariantFacts &Variant : Kernel.Variants)
      Layout.Entries.push_back(Entries.lookup(Variant.Name));
    Kernel.TargetData = encodeTargetData(Layout);
  }
  writeFacts(M, Facts);
}

} // namespace hipshot::spirv
