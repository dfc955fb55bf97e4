// Products of a sparse matrix and a dense one, on the calling thread.
#pragma once

#include <hipsparse/hipsparse.h>

namespace hipshot::libraries::sparse {

struct Indices {
  const void *First;
  hipsparseIndexType_t Type;
};

struct SparseMatrix {
  hipsparseFormat_t Format;
  int64_t Rows, Columns, Count;
  /// The first is of rows, except in CSC. Except in COO, it holds offsets.
  Indices Major, Minor;
  hipsparseIndexBase_t Base;
  const void *Values;
  hipDataType Type;
};

/// A vector is one column.
struct DenseMatrix {
  int64_t Rows, Columns;
  /// In elements.
  int64_t RowStep, ColumnStep;
  void *Values;
  hipDataType Type;
};

/// C = Alpha A B + Beta C. All have one type, which is float, double or their
/// complex twin, and their shapes agree.
struct Product {
  SparseMatrix A;
  hipsparseOperation_t HowA;
  /// Already transposed.
  DenseMatrix B;
  bool ConjugatesB;
  DenseMatrix C;

  void compute(const void *Alpha, const void *Beta) const;
};

} // namespace hipshot::libraries::sparse
