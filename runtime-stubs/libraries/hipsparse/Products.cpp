#include "libraries/hipsparse/Products.h"

#include <complex>
#include <utility>

namespace hipshot::libraries::sparse {

template <class T> static T conjugateIf(bool Wanted, T Value) {
  if constexpr (std::is_class_v<T>)
    return Wanted ? std::conj(Value) : Value;
  else
    return Value;
}

template <class T>
static T &elementOf(const DenseMatrix &Whole, int64_t Row, int64_t Column) {
  return static_cast<T *>(
      Whole.Values)[Row * Whole.RowStep + Column * Whole.ColumnStep];
}

/// Calls Visit with the row, the column and the position of each value.
template <class Visitor>
static void forEachValue(const SparseMatrix &Whole, Visitor Visit) {
  auto Read = [&](Indices From, int64_t At) -> int64_t {
    return (From.Type == HIPSPARSE_INDEX_32I
                ? static_cast<const int32_t *>(From.First)[At]
                : static_cast<const int64_t *>(From.First)[At]) -
           Whole.Base;
  };
  if (Whole.Format == HIPSPARSE_FORMAT_COO) {
    for (int64_t At = 0; At != Whole.Count; ++At)
      Visit(Read(Whole.Major, At), Read(Whole.Minor, At), At);
    return;
  }
  const bool ByRows = Whole.Format == HIPSPARSE_FORMAT_CSR;
  const int64_t Lines = Whole.Count == 0 ? 0
                        : ByRows         ? Whole.Rows
                                         : Whole.Columns;
  for (int64_t Line = 0; Line != Lines; ++Line)
    for (int64_t At = Read(Whole.Major, Line),
                 End = Read(Whole.Major, Line + 1);
         At < End; ++At)
      ByRows ? Visit(Line, Read(Whole.Minor, At), At)
             : Visit(Read(Whole.Minor, At), Line, At);
}

template <class T>
static void computeAs(const Product &Work, const void *GivenAlpha,
                      const void *GivenBeta) {
  const T Alpha = *static_cast<const T *>(GivenAlpha),
          Beta = *static_cast<const T *>(GivenBeta);
  const DenseMatrix &C = Work.C;
  for (int64_t Column = 0; Column != C.Columns; ++Column)
    for (int64_t Row = 0; Row != C.Rows; ++Row) {
      T &Result = elementOf<T>(C, Row, Column);
      Result = Beta == T() ? T() : Beta * Result;
    }
  forEachValue(Work.A, [&](int64_t Row, int64_t Term, int64_t At) {
    if (Work.HowA != HIPSPARSE_OPERATION_NON_TRANSPOSE)
      std::swap(Row, Term);
    const T Factor =
        Alpha *
        conjugateIf(Work.HowA == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE,
                    static_cast<const T *>(Work.A.Values)[At]);
    for (int64_t Column = 0; Column != C.Columns; ++Column)
      elementOf<T>(C, Row, Column) +=
          Factor *
          conjugateIf(Work.ConjugatesB, elementOf<T>(Work.B, Term, Column));
  });
}

void Product::compute(const void *Alpha, const void *Beta) const {
  switch (C.Type) {
  case HIP_R_32F:
    return computeAs<float>(*this, Alpha, Beta);
  case HIP_R_64F:
    return computeAs<double>(*this, Alpha, Beta);
  case HIP_C_32F:
    return computeAs<std::complex<float>>(*this, Alpha, Beta);
  default:
    return computeAs<std::complex<double>>(*this, Alpha, Beta);
  }
}

} // namespace hipshot::libraries::sparse
