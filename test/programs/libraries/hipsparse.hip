// hipSPARSE's products against dense ones on the host.
// REQUIRES: hipsparse
// FLAGS: -lhipsparse
// LEVELS: 1
// UNSANITIZED: the library is linked to the ordinary runtime
#include "matrices.h"

#include <hipsparse/hipsparse.h>

#define OK(...) EXPECT((__VA_ARGS__) == HIPSPARSE_STATUS_SUCCESS)

static hipsparseHandle_t Handle;
constexpr int M = 5, N = 3, K = 7;
constexpr auto Plain = HIPSPARSE_OPERATION_NON_TRANSPOSE;

/// The elements of a dense matrix that are not 0.
template <class T, class Index> class Sparse {
public:
  Sparse(Matrices<T> &From, hipsparseFormat_t Format, int Base,
         hipDataType Type)
      : Major(Most), Minor(Most), Numbers(Most) {
    const bool ByRows = Format != HIPSPARSE_FORMAT_CSC;
    std::vector<Index> Offsets = {Base}, Lines, Places;
    std::vector<T> Kept;
    for (int Line = 0; Line != (ByRows ? From.Rows : From.Columns); ++Line) {
      for (int Place = 0; Place != (ByRows ? From.Columns : From.Rows);
           ++Place) {
        Number &Value = ByRows ? From(Line, Place) : From(Place, Line);
        if (Line == 1 || (Line + Place) % 3 == 0)
          Value = 0;
        if (Value == 0.0)
          continue;
        Lines.push_back(Line + Base);
        Places.push_back(Place + Base);
        Kept.push_back(narrowed<T>(Value));
      }
      Offsets.push_back(Index(Kept.size()) + Base);
    }
    const int64_t Count = int64_t(Kept.size());
    if (Format == HIPSPARSE_FORMAT_COO)
      Offsets = Lines;
    Offsets.resize(Most), Places.resize(Most), Kept.resize(Most);
    Major.write(Offsets), Minor.write(Places), Numbers.write(Kept);

    const auto Width =
        sizeof(Index) == 4 ? HIPSPARSE_INDEX_32I : HIPSPARSE_INDEX_64I;
    const auto First = hipsparseIndexBase_t(Base);
    if (Format == HIPSPARSE_FORMAT_COO)
      OK(hipsparseCreateCoo(&Made, From.Rows, From.Columns, Count, Major.get(),
                            Minor.get(), Numbers.get(), Width, First, Type));
    else
      OK((ByRows ? hipsparseCreateCsr : hipsparseCreateCsc)(
          &Made, From.Rows, From.Columns, Count, Major.get(), Minor.get(),
          Numbers.get(), Width, Width, First, Type));
  }
  Sparse(const Sparse &) = delete;
  ~Sparse() { OK(hipsparseDestroySpMat(Made)); }

  hipsparseSpMatDescr_t Made = nullptr;

private:
  static constexpr size_t Most = size_t{M} * K;
  DeviceArray<Index> Major, Minor;
  DeviceArray<T> Numbers;
};

template <class T, class Index>
static void check(hipDataType Type, hipsparseFormat_t Format,
                  hipsparseOperation_t How) {
  Matrices<T> Dense(How == Plain ? M : K, How == Plain ? K : M), B(K, N),
      C(M, N);
  const Sparse<T, Index> A(Dense, Format, sizeof(Index) == 8, Type);
  alignas(16) const T Alpha = narrowed<T>({2, 1}), Beta = narrowed<T>({-1, 1});
  auto Multiply = [&](int Columns) {
    for (int Row = 0; Row != M; ++Row) {
      for (int Column = 0; Column != Columns; ++Column) {
        Number Sum;
        for (int Term = 0; Term != K; ++Term) {
          const Number Value =
              How == Plain ? Dense(Row, Term) : Dense(Term, Row);
          Sum +=
              (How == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE ? std::conj(Value)
                                                              : Value) *
              B(Term, Column);
        }
        C(Row, Column) = widened(Alpha) * Sum + widened(Beta) * C(Row, Column);
      }
    }
  };

  hipsparseDnVecDescr_t X, Y;
  size_t Bytes = SIZE_MAX;
  OK(hipsparseCreateDnVec(&X, K, B.get(), Type));
  OK(hipsparseCreateDnVec(&Y, M, C.get(), Type));
  OK(hipsparseSpMV_bufferSize(Handle, How, &Alpha, A.Made, X, &Beta, Y, Type,
                              HIPSPARSE_SPMV_ALG_DEFAULT, &Bytes));
  const DeviceArray<char> ForVectors(Bytes + 1);
  OK(hipsparseSpMV(Handle, How, &Alpha, A.Made, X, &Beta, Y, Type,
                   HIPSPARSE_SPMV_ALG_DEFAULT, ForVectors.get()));
  EXPECT(hipsparseSpMV(Handle, How, &Alpha, A.Made, Y, &Beta, X, Type,
                       HIPSPARSE_SPMV_ALG_DEFAULT,
                       ForVectors.get()) == HIPSPARSE_STATUS_INVALID_VALUE);
  OK(hipsparseDestroyDnVec(X));
  OK(hipsparseDestroyDnVec(Y));
  Multiply(1);
  EXPECT(C.agrees());

  // B is described by rows, and so as its own transpose.
  hipsparseDnMatDescr_t Right, Result;
  const auto Turned = HIPSPARSE_OPERATION_TRANSPOSE;
  const DeviceArray<T> Scalars({Alpha, Beta});
  OK(hipsparseCreateDnMat(&Right, N, K, B.Leading, B.get(), Type,
                          HIPSPARSE_ORDER_ROW));
  OK(hipsparseCreateDnMat(&Result, M, N, C.Leading, C.get(), Type,
                          HIPSPARSE_ORDER_COL));
  OK(hipsparseSpMM_bufferSize(Handle, How, Turned, &Alpha, A.Made, Right, &Beta,
                              Result, Type, HIPSPARSE_SPMM_ALG_DEFAULT,
                              &Bytes));
  const DeviceArray<char> ForMatrices(Bytes + 1);
  OK(hipsparseSetPointerMode(Handle, HIPSPARSE_POINTER_MODE_DEVICE));
  OK(hipsparseSpMM(Handle, How, Turned, Scalars.get(), A.Made, Right,
                   Scalars.get() + 1, Result, Type, HIPSPARSE_SPMM_ALG_DEFAULT,
                   ForMatrices.get()));
  OK(hipsparseSetPointerMode(Handle, HIPSPARSE_POINTER_MODE_HOST));
  OK(hipsparseDestroyDnMat(Right));
  OK(hipsparseDestroyDnMat(Result));
  Multiply(N);
  EXPECT(C.agrees());
}

int main() {
  if (!hasLibraries()) {
    EXPECT(hipsparseCreate(&Handle) == HIPSPARSE_STATUS_NOT_INITIALIZED);
    return finish();
  }
  OK(hipsparseCreate(&Handle));
  for (hipsparseFormat_t Format :
       {HIPSPARSE_FORMAT_CSR, HIPSPARSE_FORMAT_CSC, HIPSPARSE_FORMAT_COO}) {
    for (auto How : {Plain, HIPSPARSE_OPERATION_TRANSPOSE}) {
      check<float, int>(HIP_R_32F, Format, How);
      check<double, int64_t>(HIP_R_64F, Format, How);
      check<std::complex<float>, int64_t>(HIP_C_32F, Format, How);
    }
    check<std::complex<double>, int>(HIP_C_64F, Format,
                                     HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  }
  hipsparseDnMatDescr_t Narrow;
  DeviceArray<float> Data(4);
  EXPECT(hipsparseCreateDnMat(&Narrow, 2, 2, 1, Data.get(), HIP_R_32F,
                              HIPSPARSE_ORDER_COL) ==
         HIPSPARSE_STATUS_INVALID_VALUE);
  OK(hipsparseDestroy(Handle));
  return finish();
}
