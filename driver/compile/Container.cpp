#include "compile/Container.h"

#include "support/Failure.h"
#include "support/Files.h"
#include "targets/Target.h"

#include "llvm/Object/ELF.h"
#include "llvm/Object/OffloadBinary.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace hipshot::driver {

std::string bundle(ArrayRef<DeviceFile> Files) {
  // AMD's loader maps each code object by pages.
  constexpr size_t Alignment = 4096;
  std::vector<std::pair<std::string, std::string>> Entries = {
      {"host-x86_64-unknown-linux-gnu-", ""}};
  for (const DeviceFile &File : Files)
    Entries.emplace_back(File.For->bundleId(), readFile(File.Path));

  std::string Bytes = "__CLANG_OFFLOAD_BUNDLE__";
  size_t Offset = Bytes.size() + sizeof(uint64_t);
  for (const auto &[Id, Image] : Entries)
    Offset += 3 * sizeof(uint64_t) + Id.size();

  raw_string_ostream Out(Bytes);
  support::endian::Writer Header(Out, endianness::little);
  Header.write<uint64_t>(Entries.size());
  for (const auto &[Id, Image] : Entries) {
    Offset = alignTo(Offset, Alignment);
    Header.write<uint64_t>({Offset, Image.size(), Id.size()});
    Out << Id;
    Offset += Image.size();
  }
  for (const auto &[Id, Image] : Entries) {
    Bytes.resize(alignTo(Bytes.size(), Alignment));
    Bytes += Image;
  }
  return Bytes;
}

std::string textBundleEntry(StringRef Id, StringRef Text) {
  return ("// __CLANG_OFFLOAD_BUNDLE____START__ " + Id + "\n" + Text +
          "// __CLANG_OFFLOAD_BUNDLE____END__ " + Id + "\n")
      .str();
}

std::string packageBitcode(ArrayRef<DeviceFile> Files, StringRef UnitId,
                           bool Tables) {
  std::string Bytes;
  for (const DeviceFile &File : Files) {
    object::OffloadBinary::OffloadingImage Image;
    Image.TheImageKind = object::IMG_Bitcode;
    Image.TheOffloadKind = object::OFK_HIP;
    Image.StringData[TargetKey] = File.For->name();
    Image.StringData[UnitIdKey] = UnitId;
    if (!Tables)
      Image.StringData[NoTablesKey] = "1";
    Image.Image = MemoryBuffer::getMemBufferCopy(readFile(File.Path));
    Bytes += object::OffloadBinary::write(Image).str();
  }
  return Bytes;
}

void replaceSection(std::string &Object, StringRef Name, StringRef Contents) {
  StringRef What = "the host object";
  auto Elf = check(object::ELF64LEFile::create(Object), What);
  for (const auto &Section : check(Elf.sections(), What)) {
    if (check(Elf.getSectionName(Section), What) != Name)
      continue;
    // The placeholder stays behind, where nothing refers to it.
    auto &Header = const_cast<object::ELF64LE::Shdr &>(Section);
    size_t Offset =
        alignTo(Object.size(), std::max<uint64_t>(Section.sh_addralign, 1));
    Header.sh_offset = Offset;
    Header.sh_size = Contents.size();
    Object.resize(Offset);
    Object += Contents;
    return;
  }
}

} // namespace hipshot::driver
