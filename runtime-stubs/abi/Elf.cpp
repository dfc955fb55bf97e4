#include "abi/Elf.h"

#include "abi/Bytes.h"

#include <algorithm>

namespace hipshot {

std::optional<ElfFile> ElfFile::read(std::string_view Bytes) {
  auto Header = readAt<Elf64_Ehdr>(Bytes, 0);
  if (!Header || !Bytes.starts_with(ELFMAG) ||
      Header->e_ident[EI_CLASS] != ELFCLASS64)
    return std::nullopt;

  uint64_t End = sizeof *Header;
  auto Include = [&](uint64_t Offset, uint64_t Size) {
    End = std::max(End, Offset + Size);
    return slice(Bytes, Offset, Size).has_value();
  };
  auto First = readAt<Elf64_Shdr>(Bytes, Header->e_shoff);
  if (!First || First->sh_type != SHT_NULL)
    return std::nullopt;
  // A count too large for the header is kept in the first section.
  uint32_t Count = Header->e_shnum != 0 ? Header->e_shnum : First->sh_size;
  if (!Include(Header->e_shoff, Count * sizeof(Elf64_Shdr)) ||
      !Include(Header->e_phoff, Header->e_phnum * sizeof(Elf64_Phdr)))
    return std::nullopt;

  ElfFile File;
  for (uint32_t I = 0; I != Count; ++I) {
    auto Section =
        *readAt<Elf64_Shdr>(Bytes, Header->e_shoff + I * sizeof(Elf64_Shdr));
    if (Section.sh_type == SHT_NULL || Section.sh_type == SHT_NOBITS)
      Section.sh_offset = Section.sh_size = 0;
    // A vendor's own kind of section may also take no room in the file.
    if (Section.sh_type >= SHT_LOPROC &&
        !slice(Bytes, Section.sh_offset, Section.sh_size))
      Section.sh_offset = Section.sh_size = 0;
    if (!Include(Section.sh_offset, Section.sh_size))
      return std::nullopt;
    File.Sections.push_back(Section);
  }
  File.Bytes = Bytes.substr(0, End);
  File.Machine = Header->e_machine;
  return File;
}

std::string_view ElfFile::contents(uint32_t Section) const {
  if (Section >= Sections.size())
    return {};
  return Bytes.substr(Sections[Section].sh_offset, Sections[Section].sh_size);
}

std::optional<std::string_view>
ElfFile::findSymbol(std::string_view Name) const {
  for (uint32_t Table = 0; Table != Sections.size(); ++Table) {
    const Elf64_Shdr &Header = Sections[Table];
    if (Header.sh_type != SHT_SYMTAB && Header.sh_type != SHT_DYNSYM)
      continue;
    std::string_view Symbols = contents(Table);
    std::string_view Names = contents(Header.sh_link);
    for (uint64_t Offset = 0; auto Symbol = readAt<Elf64_Sym>(Symbols, Offset);
         Offset += sizeof(Elf64_Sym)) {
      auto Text = slice(Names, Symbol->st_name, Name.size() + 1);
      if (Text && Text->starts_with(Name) && Text->back() == '\0' &&
          Symbol->st_shndx < Sections.size())
        return slice(contents(Symbol->st_shndx),
                     Symbol->st_value - Sections[Symbol->st_shndx].sh_addr,
                     Symbol->st_size);
    }
  }
  return std::nullopt;
}

} // namespace hipshot
