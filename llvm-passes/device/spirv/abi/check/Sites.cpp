#include "device/spirv/abi/check/Sites.h"
#include "abi/SpirvChecks.h"
#include "abi/SpirvServices.h"
#include "device/ModuleFacts.h"
#include "device/spirv/Passes.h"
#include "device/spirv/abi/check/Declarations.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace hipshot::spirv {

static constexpr unsigned HeaderWords = sizeof(checker::ModuleHeader) / 8;

static GlobalVariable *defineVariable(Module &M, Constant *Contents,
                                      const Twine &Name) {
  return new GlobalVariable(M, Contents->getType(), /*isConstant=*/false,
                            GlobalValue::ExternalLinkage, Contents, Name,
                            nullptr, GlobalValue::NotThreadLocal, GlobalSpace);
}

uint64_t sizeOfObject(const Value &Object) {
  if (const auto *Variable = dyn_cast<GlobalVariable>(&Object))
    return Variable->isDeclaration()
               ? 0
               : Variable->getDataLayout()
                     .getTypeAllocSize(Variable->getValueType())
                     .getFixedValue();
  if (const auto *Parameter = dyn_cast<Argument>(&Object))
    return Parameter->getParent()->getDataLayout().getTypeAllocSize(
        Parameter->getPointeeInMemoryValueType());
  const auto &Local = cast<AllocaInst>(Object);
  const uint64_t Size = *Local.getAllocationSize(Local.getDataLayout());
  return Size == uint64_t{UnsizedStackWords} * 8 ? MostStackBytes : Size;
}

static checker::Object::Spaces spaceOfObject(const Value &Object) {
  const auto *Variable = dyn_cast<GlobalVariable>(&Object);
  if (!Variable)
    return isa<Argument>(Object) ? checker::Object::Argument
                                 : checker::Object::Private;
  if (Variable->getAddressSpace() == SharedSpace)
    return checker::Object::Shared;
  return Variable->isConstant() || Variable->getAddressSpace() == ConstantSpace
             ? checker::Object::Constant
             : checker::Object::Global;
}

Sites::Sites(Module &M, const CheckRequest &Request)
    : M(M), Kinds(Request.Kinds) {
  Table.SystemFolders = Request.SystemFolders;
  // Site 0 stands for code that has no line.
  Table.Sites.push_back({.File = nameOf(M.getSourceFileName()),
                         .Function = nameOf("an unknown function")});
  Type *Word = Type::getInt64Ty(M.getContext());
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer() && !Variable.hasAppendingLinkage() &&
        Variable.getSection() != "llvm.metadata" &&
        Variable.getAddressSpace() != SharedSpace) {
      numberOf(Variable);
      Variables.push_back(ConstantExpr::getPtrToInt(&Variable, Word));
    }
  Header = defineVariable(
      M, Constant::getNullValue(ArrayType::get(Word, HeaderWords)),
      checker::ChecksSymbol);
}

uint32_t Sites::nameOf(StringRef Text) {
  auto [Entry, IsNew] = Names.try_emplace(Text, Table.Names.size());
  if (IsNew)
    Table.Names.push_back(Text.str());
  return Entry->second;
}

uint32_t Sites::siteOf(const DILocation *Where) {
  if (!Where)
    return 0;
  if (auto Known = Places.find(Where); Known != Places.end())
    return Known->second;
  const DILocation *Call = Where->getInlinedAt();
  const uint32_t Caller = Call ? siteOf(Call) + 1 : 0;

  SmallString<128> Path(Where->getFilename());
  sys::path::make_absolute(Where->getDirectory(), Path);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  const DISubprogram *Function = Where->getScope()->getSubprogram();
  const bool IsSystem = Table.isSystemHeader(Path.str());
  // A path from the compiler's own folder reads as the user wrote it.
  const bool IsAsWritten =
      !IsSystem && Function->getUnit() &&
      Where->getDirectory() == Function->getUnit()->getDirectory();
  Table.Sites.push_back(
      {nameOf(IsAsWritten ? Where->getFilename() : Path.str()),
       nameOf(Function->getName()), Where->getLine(), Where->getColumn(),
       Caller, IsSystem});
  return Places[Where] = Table.Sites.size() - 1;
}

uint32_t Sites::siteOf(const Instruction &I) {
  const uint32_t Site = siteOf(I.getDebugLoc().get());
  return Site >> checker::Access::SiteBits ? 0 : Site;
}

bool Sites::isInLibrary(const Instruction &I) {
  for (uint32_t Next = siteOf(I) + 1; Next != 0;) {
    const checker::Site &Each = Table.Sites[Next - 1];
    StringRef Path = Table.Names[Each.File];
    if (Each.IsInSystemHeader &&
        none_of(ArrayRef<StringRef>{"/include/hipshot/", "/include/hip/",
                                    "/include/c++/", "/lib/clang/"},
                [&](StringRef Folder) { return Path.contains(Folder); }))
      return true;
    Next = Each.Caller;
  }
  return false;
}

uint32_t Sites::numberOf(const Value &Object) {
  auto [Entry, IsNew] = Objects.try_emplace(&Object, Table.Objects.size() + 1);
  if (IsNew) {
    Table.Objects.push_back(
        {.Space = spaceOfObject(Object), .Size = sizeOfObject(Object)});
    readDeclaration(Object, Table.Objects.back());
  }
  return Entry->second;
}

uint32_t Sites::addMember(const Value *Whole, uint64_t Size) {
  checker::Object Member{.Space = checker::Object::Unknown};
  if (Whole) {
    const uint32_t Number = numberOf(*Whole);
    Member = Table.Objects[Number - 1];
  }
  Member.Size = Size;
  Member.IsMember = true;
  Table.Objects.push_back(std::move(Member));
  return Table.Objects.size();
}

uint32_t Sites::addKernel(checker::CheckedKernel Kernel) {
  Table.Kernels.push_back(std::move(Kernel));
  return Table.Kernels.size() - 1;
}

void Sites::finish() {
  LLVMContext &Context = M.getContext();
  Type *Word = Type::getInt64Ty(Context);
  auto Number = [&](uint64_t Value) { return ConstantInt::get(Word, Value); };
  auto AddressOf = [&](Constant *Contents, StringRef Name) {
    return ConstantExpr::getPtrToInt(
        defineVariable(M, Contents, checker::ChecksSymbol + Name), Word);
  };
  const std::string Encoded = checker::encodeSiteTable(Table);
  Constant *Fields[HeaderWords] = {
      Number(checker::ChecksVersion),
      Number(Kinds),
      AddressOf(ConstantDataArray::getString(Context, Encoded), "_sites"),
      Number(Encoded.size()),
      AddressOf(
          ConstantArray::get(ArrayType::get(Word, Variables.size()), Variables),
          "_variables"),
      Number(Variables.size()),
      AddressOf(Constant::getNullValue(ArrayType::get(Type::getInt32Ty(Context),
                                                      Table.Sites.size())),
                "_reported"),
      Number(0)};
  Header->setInitializer(
      ConstantArray::get(ArrayType::get(Word, HeaderWords), Fields));
  ImageFacts Facts = readFacts(M);
  Facts.Variables.push_back(
      {checker::ChecksSymbol, sizeof(checker::ModuleHeader)});
  writeFacts(M, Facts);
}

} // namespace hipshot::spirv
