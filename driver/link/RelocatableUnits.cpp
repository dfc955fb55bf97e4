#include "link/RelocatableUnits.h"

#include "compile/Container.h"
#include "support/Failure.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Object/SymbolicFile.h"
#include "llvm/Support/MD5.h"

using namespace llvm;

namespace hipshot::driver {
namespace {

struct Symbols {
  StringSet<> Defined, Undefined;

  /// Of an archive, only the defined ones.
  void read(const std::string &File) {
    LLVMContext Context;
    auto Binary = check(object::createBinary(File, &Context), File);
    if (auto *Archive = dyn_cast<object::Archive>(Binary.getBinary())) {
      for (const object::Archive::Symbol &Symbol : Archive->symbols())
        Defined.insert(Symbol.getName());
      return;
    }
    auto *Object = dyn_cast<object::SymbolicFile>(Binary.getBinary());
    if (!Object)
      return;
    for (const object::BasicSymbolRef &Symbol : Object->symbols()) {
      std::string Name;
      raw_string_ostream Out(Name);
      consumeError(Symbol.printName(Out));
      uint32_t Kind = check(Symbol.getFlags(), File);
      if (Kind & object::BasicSymbolRef::SF_Undefined)
        Undefined.insert(Name);
      else if (Kind & object::BasicSymbolRef::SF_Global)
        Defined.insert(Name);
    }
  }
};

RelocatableUnits extractUnits(const std::string &File) {
  auto Buffer = check(errorOrToExpected(MemoryBuffer::getFile(File)), File);
  SmallVector<object::OffloadFile> Parts;
  if (Error E = object::extractOffloadBinaries(*Buffer, Parts))
    fail("cannot read '" + File + "': " + toString(std::move(E)));
  RelocatableUnits Units;
  for (const object::OffloadFile &Part : Parts) {
    const object::OffloadBinary &Binary = *Part.getBinary();
    StringRef Id = Binary.getString(UnitIdKey);
    if (Id.empty())
      continue;
    std::string Bitcode = scratchFile("unit.bc");
    writeFile(Bitcode, Binary.getImage());
    RelocatableUnit &Unit = Units[Id.str()];
    Unit.File = File;
    Unit.Tables = Binary.getString(NoTablesKey).empty();
    Unit.Bitcode[Binary.getString(TargetKey).str()] = Bitcode;
  }
  return Units;
}

Symbols deviceSymbols(const RelocatableUnits &Units) {
  Symbols All;
  for (const RelocatableUnit &Unit : make_second_range(Units))
    for (const std::string &Bitcode : make_second_range(Unit.Bitcode))
      All.read(Bitcode);
  return All;
}

bool needs(const RelocatableUnits &Users, const RelocatableUnits &Providers) {
  if (Users.empty() || Providers.empty())
    return false;
  Symbols Own = deviceSymbols(Users), Provided = deviceSymbols(Providers);
  return any_of(Own.Undefined.keys(), [&](StringRef Name) {
    return Provided.Defined.contains(Name) && !Own.Defined.contains(Name);
  });
}

} // namespace

std::string unitSymbol(StringRef Prefix, StringRef UnitId) {
  return Prefix.str() + utohexstr(MD5Hash(UnitId), /*LowerCase=*/true);
}

RelocatableUnits findUnitsToLink(ArrayRef<std::string> Files) {
  RelocatableUnits Pending, Linked;
  for (const std::string &File : Files) {
    RelocatableUnits Units = extractUnits(File);
    if (Units.empty())
      continue;
    Symbols Host;
    Host.read(File);
    for (auto &[Id, Unit] : Units) {
      bool HasImage = Host.Defined.contains(unitSymbol(BundlePrefix, Id));
      (HasImage ? Linked : Pending)[Id] = std::move(Unit);
    }
  }
  // NVIDIA's link lets an undefined variable pass.
  if (needs(Pending, Linked) || needs(Linked, Pending))
    Pending.merge(Linked);
  return Pending;
}

} // namespace hipshot::driver
