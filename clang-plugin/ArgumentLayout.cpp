#include "ArgumentLayout.h"

#include "Errors.h"
#include "SharedTypes.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace hipshot;

namespace {

/// Finds the data and the pointers inside one argument.
class ArgumentWalker {
public:
  ArgumentWalker(ASTContext &Context, ArgumentSlot Slot)
      : Context(Context), Start(Slot.Offset), IsData(Slot.Size) {}

  void walk(QualType Type, uint32_t Offset, const llvm::Twine &Name);
  std::vector<ArgumentSlot> data() const;

  std::vector<PointerLayout> Pointers;
  /// The users' member names and offsets, which host and device must share.
  std::string Members;
  /// The first member that no device stores as the host does.
  std::string Unportable;

private:
  void walkRecord(const CXXRecordDecl &Record, uint32_t Offset,
                  const llvm::Twine &Name);
  void markData(uint32_t Offset, uint32_t Size) {
    IsData.set(Offset - Start, Offset - Start + Size);
  }
  uint32_t sizeOf(QualType Type) const {
    return Context.getTypeSizeInChars(Type).getQuantity();
  }

  ASTContext &Context;
  uint32_t Start;
  llvm::BitVector IsData;
};

} // namespace

void ArgumentWalker::walk(QualType Type, uint32_t Offset,
                          const llvm::Twine &Name) {
  if (Type->isPointerType() || Type->isReferenceType()) {
    Pointers.push_back({Offset, Name.str()});
    markData(Offset, sizeof(void *));
  } else if (const auto *Array = Context.getAsConstantArrayType(Type)) {
    uint32_t Stride = sizeOf(Array->getElementType());
    for (uint64_t I = 0; Stride != 0 && I < Array->getZExtSize(); ++I)
      walk(Array->getElementType(), Offset + I * Stride,
           Name + "[" + llvm::Twine(I) + "]");
  } else if (const CXXRecordDecl *Record = Type->getAsCXXRecordDecl()) {
    walkRecord(*Record, Offset, Name);
    const ASTRecordLayout &Layout = Context.getASTRecordLayout(Record);
    for (const CXXBaseSpecifier &Base : Record->vbases()) {
      const CXXRecordDecl *Decl = Base.getType()->getAsCXXRecordDecl();
      walkRecord(*Decl, Offset + Layout.getVBaseClassOffset(Decl).getQuantity(),
                 Name);
    }
  } else if (!Type->isIncompleteArrayType()) {
    if (isLongDouble(Type) && Unportable.empty())
      Unportable = Name.str();
    markData(Offset, sizeOf(Type));
  }
}

SmallVector<StringRef> hipshot::memberNames(const CXXRecordDecl &Record) {
  SmallVector<StringRef> Names;
  for (const FieldDecl *Field : Record.fields())
    Names.push_back(Field->getName());
  if (Record.isLambda())
    for (auto [Name, Capture] : zip(Names, Record.captures()))
      Name = Capture.capturesVariable() ? Capture.getCapturedVar()->getName()
                                        : "this";
  return Names;
}

void ArgumentWalker::walkRecord(const CXXRecordDecl &Record, uint32_t Offset,
                                const llvm::Twine &Name) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  if (Layout.hasOwnVFPtr() || Record.getNumVBases() != 0)
    markData(Offset, sizeof(void *));
  for (const CXXBaseSpecifier &Base : Record.bases()) {
    const CXXRecordDecl *Decl = Base.getType()->getAsCXXRecordDecl();
    if (!Base.isVirtual())
      walkRecord(*Decl, Offset + Layout.getBaseClassOffset(Decl).getQuantity(),
                 Name);
  }

  // A library may well wrap one value in different members on each side.
  SmallVector<StringRef> Names = memberNames(Record);
  bool NamesMustAgree =
      !Record.isUnion() && Names.size() > 1 &&
      !Context.getSourceManager().isInSystemHeader(Record.getLocation());
  for (auto [Field, Member] : zip_equal(Record.fields(), Names)) {
    uint64_t Bit = Layout.getFieldOffset(Field->getFieldIndex());
    if (NamesMustAgree)
      Members += (Member + "@" + llvm::Twine(Bit) + " ").str();
    if (!Field->isBitField())
      walk(Field->getType(), Offset + Bit / 8,
           Name + (Member.empty() ? "" : ".") + Member);
    else if (!Field->isZeroLengthBitField())
      markData(Offset + Bit / 8,
               llvm::divideCeil(Bit % 8 + Field->getBitWidthValue(), 8));
  }
}

std::vector<ArgumentSlot> ArgumentWalker::data() const {
  std::vector<ArgumentSlot> Runs;
  for (unsigned Byte : IsData.set_bits()) {
    if (Runs.empty() || Runs.back().Offset + Runs.back().Size != Start + Byte)
      Runs.push_back({Start + Byte, 0});
    ++Runs.back().Size;
  }
  return Runs;
}

std::string hipshot::parameterName(const ParmVarDecl &Parameter) {
  if (!Parameter.getName().empty())
    return Parameter.getName().str();
  return "argument " + std::to_string(Parameter.getFunctionScopeIndex() + 1);
}

static uint32_t maxBlockThreads(const FunctionDecl &Kernel) {
  const Expr *Bound = nullptr;
  if (const auto *Bounds = Kernel.getAttr<CUDALaunchBoundsAttr>())
    Bound = Bounds->getMaxThreads();
  else if (const auto *Size = Kernel.getAttr<AMDGPUFlatWorkGroupSizeAttr>())
    Bound = Size->getMax();
  if (!Bound)
    return 0;
  return Bound->EvaluateKnownConstInt(Kernel.getASTContext())
      .getLimitedValue(UINT32_MAX);
}

static void addPointers(KernelLayout &Layout, const ParmVarDecl &Parameter,
                        std::vector<PointerLayout> Pointers) {
  PresumedLoc Where =
      Parameter.getASTContext().getSourceManager().getPresumedLoc(
          Parameter.getLocation());
  // The members of a union share an offset.
  llvm::sort(Pointers, [](const PointerLayout &A, const PointerLayout &B) {
    return std::tie(A.Offset, A.Name) < std::tie(B.Offset, B.Name);
  });
  for (PointerLayout &Pointer : Pointers) {
    if (!Layout.Pointers.empty() &&
        Layout.Pointers.back().Offset == Pointer.Offset)
      continue;
    Pointer.Line = Where.isValid() ? Where.getLine() : 0;
    Pointer.Column = Where.isValid() ? Where.getColumn() : 0;
    Layout.Pointers.push_back(std::move(Pointer));
  }
}

static uint64_t hashLayout(const KernelLayout &Layout, std::string Members) {
  llvm::raw_string_ostream Text(Members);
  for (const ArgumentLayout &Argument : Layout.Arguments) {
    Text << " argument " << Argument.Slot.Offset << '+' << Argument.Slot.Size;
    for (ArgumentSlot Data : Argument.Data)
      Text << " data " << Data.Offset << '+' << Data.Size;
  }
  return llvm::xxh3_64bits(Members);
}

/// Empty if the target takes the largest block, else what it would need.
static StringRef lackForLargeBlocks(const TargetInfo &Target) {
  if (!Target.getTriple().isNVPTX())
    return {};
  const TargetOptions &Options = Target.getTargetOpts();
  unsigned Processor = 0;
  StringRef(Options.CPU).substr(strlen("sm_")).consumeInteger(10, Processor);
  if (Processor < 70)
    return ", or build for sm_70 or later";
  return Options.FeatureMap.lookup("ptx80") ? ", or use CUDA 12.1 or later"
                                            : "";
}

std::optional<KernelLayout>
hipshot::layOutArguments(const FunctionDecl &Kernel) {
  ASTContext &Context = Kernel.getASTContext();
  KernelLayout Layout;
  std::string Members;
  StringRef Lack = lackForLargeBlocks(Context.getTargetInfo());
  uint32_t Limit = Lack.empty() ? MaxBlockSize : SmallBlockSize;
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    // A typedef's alignment is no part of the kernel's type.
    QualType Type = Parameter->getType().getCanonicalType();
    TypeInfoChars Info = Context.getTypeInfoInChars(Type);
    if (Info.Width.isZero())
      Info.Align = CharUnits::One();
    uint64_t Offset =
        llvm::alignTo(Layout.blockSize(), Info.Align.getAsAlign());
    uint64_t Size = Info.Width.getQuantity();
    if (Offset + Size > Limit) {
      reportError(Context.getDiagnostics(), Parameter->getLocation(),
                  "the arguments of kernel %0 take %1 bytes up to here, past "
                  "the limit of %2; pass large data through a pointer%3")
          << &Kernel << std::to_string(Offset + Size) << Limit << Lack;
      return std::nullopt;
    }

    ArgumentSlot Slot{uint32_t(Offset), uint32_t(Size)};
    ArgumentWalker Walker(Context, Slot);
    Walker.walk(Type, Slot.Offset, parameterName(*Parameter));
    if (!Walker.Unportable.empty()) {
      reportError(Context.getDiagnostics(), Parameter->getLocation(),
                  "'%0' of kernel %1 is a long double, which host "
                  "and device lay out differently; use double")
          << Walker.Unportable << &Kernel;
      return std::nullopt;
    }
    Layout.Arguments.push_back(
        {Slot, uint32_t(Info.Align.getQuantity()), Walker.data()});
    addPointers(Layout, *Parameter, std::move(Walker.Pointers));
    Members += Walker.Members;
  }
  Layout.Hash = hashLayout(Layout, std::move(Members));
  Layout.MaxBlockThreads = maxBlockThreads(Kernel);
  return Layout;
}
