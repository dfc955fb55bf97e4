// The little of ELF that cubins and code objects need. Accepts any bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <elf.h>

namespace hipshot {

/// Points into the bytes that it was read from.
class ElfFile {
public:
  /// None unless Bytes begins with a 64-bit file whose parts are all in bounds.
  static std::optional<ElfFile> read(std::string_view Bytes);

  /// Without whatever follows the file.
  std::string_view bytes() const { return Bytes; }
  uint16_t machine() const { return Machine; }
  /// The initial contents of the variable with this name.
  std::optional<std::string_view> findSymbol(std::string_view Name) const;

private:
  std::string_view contents(uint32_t Section) const;

  std::string_view Bytes;
  uint16_t Machine = 0;
  std::vector<Elf64_Shdr> Sections;
};

} // namespace hipshot
