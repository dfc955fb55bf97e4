#include "contract/Backend.h"

#include "abi/Elf.h"
#include "abi/ImageFacts.h"

namespace hipshot {

std::string BackendDevice::extractFacts(std::string_view Image) {
  std::optional<ElfFile> File = ElfFile::read(Image);
  return std::string(File ? File->findSymbol(FactsSymbol).value_or("") : "");
}

} // namespace hipshot
