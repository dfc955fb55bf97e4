#include "libraries/hipblas/Widening.h"

#include "libraries/common/Elements.h"

#include <algorithm>
#include <cstdlib>

namespace hipshot::libraries::blas {

hipDataType workingType(const Call &Work) {
  bool IsComplex = false, IsDouble = false;
  for (const Argument &Each : Work.Arguments) {
    if (!Each.isPointer() && Each.Role != 'e')
      continue;
    const auto Type = Each.Role == 'e' ? hipDataType(Each.Value) : Each.Type;
    IsComplex |= isComplex(Type);
    IsDouble |= realPartOf(Type) == HIP_R_64F || realPartOf(Type) == HIP_R_32I;
  }
  if (IsComplex)
    return IsDouble ? HIP_C_64F : HIP_C_32F;
  return IsDouble ? HIP_R_64F : HIP_R_32F;
}

void Widened::transfer(Copy &Operand, bool Back) const {
  const hipDataType Own = Operand.Original.Type;
  const size_t OwnBytes = bytesOf(Own), WorkingBytes = bytesOf(Working);
  char *Wide = Operand.Bytes.data();
  for (Word Column = 0; Column < Operand.Columns; ++Column) {
    char *Narrow = toPointer<char>(Operand.Original.Value) +
                   Column * Operand.Leading * OwnBytes;
    for (Word Row = 0; Row < Operand.Rows;
         ++Row, Narrow += OwnBytes, Wide += WorkingBytes) {
      if (Back)
        storeElement(Own, Narrow, loadElement(Working, Wide));
      else
        storeElement(Working, Wide, loadElement(Own, Narrow));
    }
  }
}

// Of the routines with matrices, only gemm mixes types.
Widened::Widened(Call &Problem) : Working(workingType(Problem)) {
  const Sizes &Size = Problem.Size;
  const std::array<Word, 3> Rows = Problem.Called->Kind.LeastLeading(Size),
                            Columns = {Size.PlainA ? Size.K : Size.M,
                                       Size.PlainB ? Size.N : Size.K, Size.N};
  size_t Matrices = 0;
  for (auto Each = Problem.Arguments.begin(); Each != Problem.Arguments.end();
       ++Each) {
    const size_t Matrix = Each->Role == 'M' ? Matrices++ : 0;
    if (!Each->isOneOf("aMV") || Each->Type == Working || Each->Value == 0)
      continue;
    Copy Wide = {*Each, 1, 1, 1, {}};
    if (Each->Role != 'a') {
      Word &Step = (Each[1].Role == 't' ? Each[2] : Each[1]).Value;
      Wide.Leading = std::abs(Step);
      if (Each->Role == 'M') {
        Step = Wide.Rows = Rows[Matrix];
        Wide.Columns = Columns[Matrix];
      } else {
        Step = std::clamp<Word>(Step, -1, 1);
        Wide.Columns = std::clamp<Word>(Size.N, 0, Step ? INT32_MAX : 1);
      }
    }
    Wide.Bytes.resize(Wide.Rows * Wide.Columns * bytesOf(Working));
    transfer(Wide, /*Back=*/false);
    Each->Value = toWord(Wide.Bytes.data());
    Copies.push_back(std::move(Wide));
  }
}

Widened::~Widened() {
  for (Copy &Each : Copies)
    if (Each.Original.Elements.IsWritten)
      transfer(Each, /*Back=*/true);
}

} // namespace hipshot::libraries::blas
