#include "backends/opencl/Stack.h"

#include "abi/SpirvServices.h"
#include "abi/SpirvWords.h"

#include <algorithm>
#include <set>
#include <span>

namespace hipshot::opencl {

using namespace words;

/// Visits each instruction of this kind and length before the first function.
static void forEachGlobal(std::span<uint32_t> Code, Opcode Kind, uint32_t Count,
                          auto Visit) {
  for (size_t I = HeaderWords; I < Code.size() && opcode(Code[I]) != OpFunction;
       I += wordCount(Code[I]))
    if (Code[I] == firstWord(Kind, Count))
      Visit(Code.subspan(I, Count));
}

bool sizeStacks(std::vector<uint32_t> &Code, size_t Limit) {
  using Operands = std::span<uint32_t>;
  constexpr uint32_t SpecId = 1;
  std::set<uint32_t> Sizes;
  forEachGlobal(Code, OpDecorate, 4, [&](Operands Each) {
    if (Each[2] == SpecId && Each[3] == StackSpecId)
      Sizes.insert(Each[1]);
  });
  uint32_t Bytes = std::min<size_t>(Limit, MostStackBytes);
  forEachGlobal(Code, OpSpecConstant, 4, [&](Operands Each) {
    if (Sizes.contains(Each[2]))
      Each[3] = Bytes = std::max(Bytes, Each[3]);
  });

  // The array gets a constant of its own, since code may use the old one.
  Operands Unsized;
  forEachGlobal(Code, OpConstant, 4, [&](Operands Constant) {
    if (Constant[3] != UnsizedStackWords)
      return;
    forEachGlobal(Code, OpTypeArray, 4, [&](Operands Array) {
      if (Array[3] == Constant[2]) {
        Array[3] = Code[BoundWord];
        Unsized = Constant;
      }
    });
  });
  if (!Unsized.empty())
    Code.insert(Code.begin() + (Unsized.data() - Code.data()),
                {Unsized[0], Unsized[1], Code[BoundWord]++, Bytes / 8 + 1});
  return !Sizes.empty();
}

} // namespace hipshot::opencl
