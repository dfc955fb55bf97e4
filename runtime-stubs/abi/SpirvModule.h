// The facts of a SPIR-V image travel in OpString instructions, in hexadecimal
// after a prefix, so that the image stays a module that any tool reads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hipshot {

/// Puts OpString instructions where a module must have them.
void insertSpirvStrings(std::vector<uint32_t> &Words,
                        const std::vector<uint32_t> &Strings);

/// Words is a valid module.
void embedSpirvFacts(std::vector<uint32_t> &Words, std::string_view Facts);

struct SpirvParts {
  /// The module without the facts.
  std::vector<uint32_t> Code;
  std::string Facts;
};

/// Accepts any bytes. Both parts are empty unless Image is a whole module.
SpirvParts splitSpirvImage(std::string_view Image);

} // namespace hipshot
