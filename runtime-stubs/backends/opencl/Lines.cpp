#include "backends/opencl/Lines.h"

#include "abi/SpirvWords.h"

#include <algorithm>
#include <string_view>

namespace hipshot::opencl {

using namespace words;

static bool importsDebugInfo(std::span<const uint32_t> Each) {
  if (opcode(Each[0]) != OpExtInstImport || Each.size() < 3)
    return false;
  return std::string_view(reinterpret_cast<const char *>(&Each[2]),
                          Each.subspan(2).size_bytes())
      .starts_with(DebugInfoSet);
}

std::vector<uint32_t> removeLines(std::span<const uint32_t> Module) {
  const std::span Header = Module.first(std::min(HeaderWords, Module.size()));
  std::vector<uint32_t> Words(Header.begin(), Header.end());
  Words.reserve(Module.size());
  uint32_t Set = 0;
  forEachInstruction(
      Module.subspan(Header.size()), [&](std::span<const uint32_t> Each) {
        const uint32_t Code = opcode(Each[0]);
        if (importsDebugInfo(Each))
          Set = Each[1];
        else if (Code != OpLine &&
                 (Code != OpExtInst || Each.size() < 4 || Each[3] != Set))
          Words.insert(Words.end(), Each.begin(), Each.end());
      });
  return Words;
}

} // namespace hipshot::opencl
