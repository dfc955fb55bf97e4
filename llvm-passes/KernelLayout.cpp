#include "KernelLayout.h"

#include "abi/Archive.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace hipshot {

/// Starts an annotation, and names the metadata. Objects built with -fgpu-rdc
/// store layouts, so another encoding needs another tag.
static constexpr StringLiteral LayoutTag = "hipshot.layout.v1";

static void transfer(auto &Archive, ArgumentLayout &Argument) {
  Archive(Argument.Slot, Argument.Alignment, Argument.Data);
}

static void transfer(auto &Archive, PointerLayout &Pointer) {
  Archive(Pointer.Offset, Pointer.Name, Pointer.Line, Pointer.Column);
}

static void transfer(auto &Archive, KernelLayout &Layout) {
  Archive(Layout.Arguments, Layout.Pointers, Layout.Hash,
          Layout.MaxBlockThreads);
}

static std::string encode(const KernelLayout &Layout) {
  ArchiveWriter Writer;
  Writer(Layout);
  return toHex(Writer.Bytes);
}

static KernelLayout decode(StringRef Text) {
  std::string Bytes = fromHex(Text);
  KernelLayout Layout;
  ArchiveReader{Bytes}(Layout);
  return Layout;
}

std::string KernelLayout::symbolFor(StringRef Name) const {
  // Under -fgpu-rdc, the file's id follows a dot.
  return Symbol.empty() ? Name.str()
                        : Symbol + Name.substr(Name.find('.')).str();
}

uint32_t KernelLayout::blockSize() const {
  if (Arguments.empty())
    return 0;
  return Arguments.back().Slot.Offset + Arguments.back().Slot.Size;
}

std::vector<ArgumentSlot> KernelLayout::slots() const {
  std::vector<ArgumentSlot> Slots;
  Slots.reserve(Arguments.size());
  for (const ArgumentLayout &Argument : Arguments)
    Slots.push_back(Argument.Slot);
  return Slots;
}

std::string toAnnotation(const KernelLayout &Layout) {
  return LayoutTag.str() + encode(Layout) +
         (Layout.Symbol.empty() ? "" : " " + Layout.Symbol);
}

static KernelLayout fromAnnotation(StringRef Text) {
  auto [Encoded, Symbol] = Text.split(' ');
  KernelLayout Layout = decode(Encoded);
  Layout.Symbol = Symbol;
  return Layout;
}

static void replaceAnnotations(GlobalVariable &Table,
                               ArrayRef<Constant *> Entries) {
  if (!Entries.empty()) {
    auto *Type = ArrayType::get(Entries[0]->getType(), Entries.size());
    Table.replaceInitializer(ConstantArray::get(Type, Entries));
    return;
  }
  Table.eraseFromParent();
}

MapVector<Function *, StringRef> takeAnnotations(Module &M, StringRef Tag) {
  MapVector<Function *, StringRef> Taken;
  GlobalVariable *Table = M.getNamedGlobal("llvm.global.annotations");
  if (!Table)
    return Taken;

  SmallVector<Constant *> Others;
  for (Value *Operand : Table->getInitializer()->operands()) {
    auto *Entry = cast<Constant>(Operand);
    auto *F = dyn_cast<Function>(Entry->getOperand(0)->stripPointerCasts());
    StringRef Text;
    if (!F || !getConstantStringInfo(Entry->getOperand(1), Text) ||
        !Text.consume_front(Tag))
      Others.push_back(Entry);
    else if (!F->isDeclaration())
      Taken[F] = MDString::get(M.getContext(), Text)->getString();
  }
  replaceAnnotations(*Table, Others);

  for (GlobalVariable &Text : make_early_inc_range(M.globals())) {
    if (Text.getSection() != "llvm.metadata" || !Text.hasPrivateLinkage())
      continue;
    Text.removeDeadConstantUsers();
    if (Text.use_empty())
      Text.eraseFromParent();
  }
  return Taken;
}

MapVector<Function *, KernelLayout> takeAnnotatedLayouts(Module &M) {
  MapVector<Function *, KernelLayout> Layouts;
  for (auto [Kernel, Text] : takeAnnotations(M, LayoutTag))
    Layouts[Kernel] = fromAnnotation(Text);
  return Layouts;
}

void attachLayout(Function &Kernel, const KernelLayout &Layout) {
  LLVMContext &Context = Kernel.getContext();
  Kernel.setMetadata(
      LayoutTag, MDNode::get(Context, MDString::get(Context, encode(Layout))));
}

bool hasLayout(const Function &F) { return F.hasMetadata(LayoutTag); }

KernelLayout getLayout(const Function &Kernel) {
  return decode(cast<MDString>(Kernel.getMetadata(LayoutTag)->getOperand(0))
                    ->getString());
}

uint32_t getBlockOffset(const Argument &Parameter) {
  uint32_t Offset = 0;
  to_integer(Parameter.getParent()
                 ->getAttributes()
                 .getParamAttr(Parameter.getArgNo(), OffsetAttribute)
                 .getValueAsString(),
             Offset);
  return Offset;
}

} // namespace hipshot
