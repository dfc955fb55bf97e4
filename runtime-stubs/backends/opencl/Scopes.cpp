#include "backends/opencl/Scopes.h"

#include "abi/SpirvWords.h"

#include <algorithm>
#include <set>

namespace hipshot::opencl {

using namespace words;

/// Where an instruction has its memory scope, or 0.
static size_t scopeWordOf(uint32_t Code) {
  if (Code == OpMemoryBarrier)
    return 1;
  if (Code == OpControlBarrier || Code == OpAtomicStore)
    return 2;
  return Code >= OpAtomicLoad && Code <= OpAtomicXor ? 4 : 0;
}

std::vector<uint32_t> narrowSystemScope(std::span<const uint32_t> Module) {
  constexpr uint32_t CrossDevice = 0, Device = 1;
  std::span Header = Module.first(std::min(HeaderWords, Module.size()));
  std::vector<uint32_t> Words(Header.begin(), Header.end());
  std::set<uint32_t> Wide;
  uint32_t Narrow = 0;
  forEachInstruction(Module.subspan(Header.size()), [&](auto Each) {
    Words.insert(Words.end(), Each.begin(), Each.end());
    if (Each[0] == firstWord(OpTypeInt, 4) && Each[2] == 32) {
      Narrow = Words[BoundWord]++;
      Words.insert(Words.end(),
                   {firstWord(OpConstant, 4), Each[1], Narrow, Device});
    } else if (Each[0] == firstWord(OpConstantNull, 3) ||
               (Each[0] == firstWord(OpConstant, 4) &&
                Each[3] == CrossDevice)) {
      Wide.insert(Each[2]);
    } else if (size_t At = scopeWordOf(opcode(Each[0]));
               At != 0 && At < Each.size() && Wide.contains(Each[At])) {
      Words[Words.size() - Each.size() + At] = Narrow;
    }
  });
  return Words;
}

} // namespace hipshot::opencl
