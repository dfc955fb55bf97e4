#include "Listings.h"

#include "Errors.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Mangle.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace hipshot;

namespace {

class Listing {
public:
  explicit Listing(ASTContext &Context)
      : Context(Context), Mangler(Context.createMangleContext()) {}

  const std::string &nameOf(const RecordDecl &Class) {
    auto [Entry, IsNew] = ClassNames.try_emplace(&Class);
    llvm::raw_string_ostream Out(Entry->second);
    if (IsNew)
      Mangler->mangleCXXRTTIName(Context.getCanonicalTagType(&Class), Out);
    return Entry->second;
  }

  void add(const Twine &Name, const Twine &Value, SourceLocation Where) {
    const SourceManager &Sources = Context.getSourceManager();
    Text += (Name + "\t" + Value + "\t" +
             Sources.getExpansionLoc(Where).printToString(Sources) + "\n")
                .str();
  }

  void write(StringRef Path) const {
    std::error_code Code;
    llvm::raw_fd_ostream File(Path, Code);
    if (!Code) {
      File << Text;
      File.flush();
      Code = File.error();
      File.clear_error();
    }
    if (Code)
      reportError(Context.getDiagnostics(), {}, "cannot write '%0': %1")
          << Path << Code.message();
  }

private:
  ASTContext &Context;
  std::unique_ptr<MangleContext> Mangler;
  llvm::DenseMap<const RecordDecl *, std::string> ClassNames;
  std::string Text;
};

} // namespace

void hipshot::listKernels(StringRef Path, ASTContext &Context,
                          const KernelNames &Names,
                          const KernelHashes &Hashes) {
  Listing Lines(Context);
  for (const auto &[Kernel, Name] : Names.All)
    Lines.add(Name.Symbol, Twine(Hashes.lookup(Kernel)), Kernel->getLocation());
  Lines.write(Path);
}

void hipshot::listOrigins(StringRef Path, ASTContext &Context,
                          const KernelNames &Names) {
  Listing Lines(Context);
  for (const auto &[Kernel, Name] : Names.All)
    if (!Name.Origin.empty())
      Lines.add(Name.Origin, Name.Symbol, Kernel->getLocation());
  Lines.write(Path);
}

llvm::StringMap<std::string>
hipshot::readOrigins(StringRef Path, DiagnosticsEngine &Diagnostics) {
  llvm::StringMap<std::string> Symbols;
  auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File) {
    reportError(Diagnostics, {}, "cannot read '%0': %1")
        << Path << File.getError().message();
    return Symbols;
  }
  for (StringRef Line : llvm::split((*File)->getBuffer(), '\n')) {
    auto [Origin, Rest] = Line.split('\t');
    Symbols[Origin] = Rest.split('\t').first;
  }
  return Symbols;
}

void hipshot::listLoweredNames(StringRef Path, ASTContext &Context,
                               ArrayRef<std::string> Symbols) {
  Listing Lines(Context);
  for (const std::string &Symbol : Symbols)
    Lines.add(Symbol, "", {});
  Lines.write(Path);
}

/// In bits. A class's own members have lines of their own.
static uint64_t widthOf(const FieldDecl &Member) {
  if (Member.isBitField())
    return Member.getBitWidthValue();
  const Type *Element = Member.getType()->getBaseElementTypeUnsafe();
  return Element->isRecordType() ? 0
                                 : Member.getASTContext().getTypeSize(Element);
}

/// Leaves out the bases at the start, which may be one side's empty ones.
static std::string baseOffsets(const CXXRecordDecl &Class) {
  const ASTRecordLayout &Layout =
      Class.getASTContext().getASTRecordLayout(&Class);
  std::string Offsets;
  for (const CXXBaseSpecifier &Base : Class.bases()) {
    if (Base.isVirtual())
      continue;
    CharUnits Offset =
        Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl());
    if (!Offset.isZero())
      Offsets += std::to_string(Offset.getQuantity()) + ",";
  }
  return Offsets;
}

void hipshot::listLayouts(StringRef Path, ASTContext &Context,
                          const LayoutUses &Uses) {
  Listing Lines(Context);
  // Unnamed types get a $ and a number that the other side need not share.
  auto HasName = [&](const RecordDecl &Class) {
    return !StringRef(Lines.nameOf(Class)).contains('$');
  };
  for (auto [Member, Where] : Uses.Members)
    if (Member->getIdentifier() && HasName(*Member->getParent()))
      Lines.add(Lines.nameOf(*Member->getParent()) + "." + Member->getName(),
                Twine(Context.getFieldOffset(Member)) + "+" +
                    Twine(widthOf(*Member)),
                Where);
  for (auto [Class, Where] : Uses.Sizes)
    if (HasName(*Class))
      Lines.add(Lines.nameOf(*Class),
                Twine(Context.getTypeSize(Context.getCanonicalTagType(Class))),
                Where);
  for (auto [Class, Where] : Uses.Bases)
    if (HasName(*Class))
      Lines.add(Lines.nameOf(*Class) + ".", Twine(baseOffsets(*Class)), Where);
  Lines.write(Path);
}
