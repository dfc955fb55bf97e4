#include "backends/opencl/pocl/Anchors.h"

#include "abi/SpirvWords.h"

#include <algorithm>
#include <set>

namespace hipshot::opencl::pocl {

using namespace words;

namespace {

using Instruction = std::span<const uint32_t>;

bool is(Instruction Each, Opcode Code) { return opcode(Each[0]) == Code; }

bool isVariable(Instruction Each) {
  return is(Each, OpVariable) && Each.size() >= 4;
}

bool isTypeOfPrivatePointer(Instruction Each) {
  return is(Each, OpTypePointer) && Each.size() == 4 &&
         (Each[2] == FunctionSpace || Each[2] == GenericSpace);
}

/// One is that constant, and Pointers the types that may point to a variable.
void appendFunction(std::vector<uint32_t> &Words,
                    std::span<const Instruction> Body, uint32_t One,
                    const std::set<uint32_t> &Pointers) {
  constexpr uint32_t Volatile = 1;
  bool HasBarrier = std::ranges::any_of(
      Body, [](Instruction Each) { return is(Each, OpControlBarrier); });
  // PoCL's optimiser may then split a variable, and choose among the addresses
  // of parts that its first byte does not anchor.
  bool ChoosesPointers = std::ranges::any_of(Body, [&](Instruction Each) {
    return (is(Each, OpPhi) || is(Each, OpSelect)) && Each.size() > 1 &&
           Pointers.contains(Each[1]);
  });
  std::vector<uint32_t> Anchors;
  const uint32_t *LastVariable = nullptr;
  for (Instruction Each : Body) {
    if (!HasBarrier || !isVariable(Each))
      continue;
    if (ChoosesPointers)
      Anchors.insert(Anchors.end(),
                     {firstWord(OpCopyMemory, 4), Each[2], Each[2], Volatile});
    else
      Anchors.insert(Anchors.end(), {firstWord(OpCopyMemorySized, 5), Each[2],
                                     Each[2], One, Volatile});
    LastVariable = Each.data();
  }
  for (Instruction Each : Body) {
    if (is(Each, OpReturn))
      Words.insert(Words.end(), Anchors.begin(), Anchors.end());
    Words.insert(Words.end(), Each.begin(), Each.end());
    if (Each.data() == LastVariable)
      Words.insert(Words.end(), Anchors.begin(), Anchors.end());
  }
}

} // namespace

std::vector<uint32_t> anchorPrivateVariables(std::span<const uint32_t> Module) {
  Instruction Header = Module.first(std::min(HeaderWords, Module.size()));
  std::vector<uint32_t> Words(Header.begin(), Header.end());
  std::vector<Instruction> Body;
  uint32_t One = 0;
  std::set<uint32_t> Pointers;
  forEachInstruction(Module.subspan(Header.size()), [&](Instruction Each) {
    if (is(Each, OpFunction) || !Body.empty())
      Body.push_back(Each);
    else
      Words.insert(Words.end(), Each.begin(), Each.end());

    if (is(Each, OpFunctionEnd)) {
      appendFunction(Words, Body, One, Pointers);
      Body.clear();
    } else if (isTypeOfPrivatePointer(Each)) {
      Pointers.insert(Each[1]);
    } else if (is(Each, OpTypeInt) && Each.size() == 4 && Each[2] == 32) {
      // A barrier's operands are of this type, so the module has it if needed.
      One = Words[BoundWord]++;
      Words.insert(Words.end(), {firstWord(OpConstant, 4), Each[1], One, 1});
    }
  });
  return Words;
}

} // namespace hipshot::opencl::pocl
