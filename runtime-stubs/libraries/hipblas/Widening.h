// BLAS computes in one of four types. An operand of any other is copied.
#pragma once

#include "libraries/hipblas/Call.h"

namespace hipshot::libraries::blas {

/// The narrowest of the four that holds every operand of Work exactly.
hipDataType workingType(const Call &Work);

/// Points one problem's operands at copies in the working type. When it ends,
/// it stores the copies that the routine writes.
class Widened {
public:
  explicit Widened(Call &Problem);
  Widened(const Widened &) = delete;
  ~Widened();

private:
  struct Copy {
    Argument Original;
    Word Rows, Columns, Leading;
    std::vector<char> Bytes;
  };

  void transfer(Copy &Operand, bool Back) const;

  const hipDataType Working;
  std::vector<Copy> Copies;
};

} // namespace hipshot::libraries::blas
