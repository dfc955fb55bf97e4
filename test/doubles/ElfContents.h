// What the test doubles of drivers read from an image that ElfFile accepts.
#pragma once

#include "abi/Bytes.h"
#include "abi/Elf.h"

#include <string>

namespace hipshot {

inline std::optional<Elf64_Shdr> findSection(std::string_view Image,
                                             const std::string &Name) {
  auto File = *readAt<Elf64_Ehdr>(Image, 0);
  auto Section = [&](size_t Index) {
    return *readAt<Elf64_Shdr>(Image,
                               File.e_shoff + Index * sizeof(Elf64_Shdr));
  };
  const char *Names = &Image[Section(File.e_shstrndx).sh_offset];
  for (size_t I = 0; I != File.e_shnum; ++I)
    if (Name == Names + Section(I).sh_name)
      return Section(I);
  return std::nullopt;
}

/// The bytes of a variable, even of one that takes no room in the file.
inline std::optional<std::string> initialValue(std::string_view Image,
                                               std::string_view Name) {
  auto Symbols = findSection(Image, ".symtab").value();
  const char *Names = &Image[findSection(Image, ".strtab").value().sh_offset];
  for (size_t At = 0; At != Symbols.sh_size; At += sizeof(Elf64_Sym)) {
    auto Symbol = *readAt<Elf64_Sym>(Image, Symbols.sh_offset + At);
    if (Name != Names + Symbol.st_name)
      continue;
    std::string Value(ElfFile::read(Image)->findSymbol(Name).value_or(""));
    Value.resize(Symbol.st_size);
    return Value;
  }
  return std::nullopt;
}

} // namespace hipshot
