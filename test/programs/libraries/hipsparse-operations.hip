// hipSPARSE's conversions, sorting, sparse products and solvers, against dense
// matrices on the host.
// REQUIRES: hipsparse
// FLAGS: -lhipsparse -Wno-deprecated-declarations
// LEVELS: 1
// GPU-ONLY: the CPU device has only SpMV and SpMM
// UNSANITIZED: the library is linked to the ordinary runtime
#include "../cases/check.h"

#include <hipsparse/hipsparse.h>

#include <algorithm>

#define OK(...) EXPECT((__VA_ARGS__) == HIPSPARSE_STATUS_SUCCESS)

constexpr int N = 6, Most = N * N;
constexpr auto Plain = HIPSPARSE_OPERATION_NON_TRANSPOSE;
constexpr auto Zero = HIPSPARSE_INDEX_BASE_ZERO;
constexpr double One = 1, Nothing = 0;
static hipsparseHandle_t Handle;
static hipsparseMatDescr_t General;

/// N by N, by rows.
using Dense = std::vector<double>;

template <class Function> static Dense denseOf(Function Element) {
  Dense Result(Most);
  for (int Each = 0; Each != Most; ++Each)
    Result[Each] = Element(Each / N, Each % N);
  return Result;
}

static Dense product(const Dense &A, const Dense &B) {
  return denseOf([&](int Row, int Column) {
    double Sum = 0;
    for (int Term = 0; Term != N; ++Term)
      Sum += A[Row * N + Term] * B[Term * N + Column];
    return Sum;
  });
}

static const Dense Lower = denseOf([](int Row, int Column) {
  return Row == Column ? 1 : Row > Column && (Row + Column) % 3 ? Row : 0;
});
static const Dense Upper =
    denseOf([](int Row, int Column) { return Lower[Column * N + Row]; });

/// Keeps every work buffer until the end, as some calls need.
static void *buffer(size_t Bytes) {
  void *Base = nullptr;
  HIP_OK(hipMalloc(&Base, Bytes + 1));
  return Base;
}

struct Csr {
  explicit Csr(const Dense &From = Dense(Most)) {
    std::vector<int> Ends = {0}, Places;
    Dense Kept;
    for (int Each = 0; Each != Most; ++Each) {
      if (From[Each] != 0)
        Places.push_back(Each % N), Kept.push_back(From[Each]);
      if (Each % N == N - 1)
        Ends.push_back(int(Kept.size()));
    }
    Count = Ends.back();
    Places.resize(Most), Kept.resize(Most);
    Offsets.write(Ends), Columns.write(Places), Numbers.write(Kept);
    OK(hipsparseCreateCsr(&Made, N, N, Count, Offsets.get(), Columns.get(),
                          Numbers.get(), HIPSPARSE_INDEX_32I,
                          HIPSPARSE_INDEX_32I, Zero, HIP_R_64F));
  }
  Csr(const Csr &) = delete;
  ~Csr() { OK(hipsparseDestroySpMat(Made)); }

  Dense read() const {
    const std::vector<int> Ends = Offsets.read(), Places = Columns.read();
    const Dense Kept = Numbers.read();
    Dense Result(Most);
    for (int Row = 0; Row != N; ++Row)
      for (int Each = Ends[Row]; Each < Ends[Row + 1]; ++Each)
        Result.at(Row * N + Places.at(Each)) = Kept.at(Each);
    return Result;
  }
  void setPointers() {
    OK(hipsparseCsrSetPointers(Made, Offsets.get(), Columns.get(),
                               Numbers.get()));
  }

  int Count = 0;
  DeviceArray<int> Offsets{size_t{N + 1}}, Columns{size_t{Most}};
  DeviceArray<double> Numbers{size_t{Most}};
  hipsparseSpMatDescr_t Made = nullptr;
};

struct DeviceDense {
  explicit DeviceDense(const Dense &From = Dense(Most)) : Numbers(From) {
    OK(hipsparseCreateDnMat(&Made, N, N, N, Numbers.get(), HIP_R_64F,
                            HIPSPARSE_ORDER_ROW));
  }
  DeviceDense(const DeviceDense &) = delete;
  ~DeviceDense() { OK(hipsparseDestroyDnMat(Made)); }

  DeviceArray<double> Numbers;
  hipsparseDnMatDescr_t Made = nullptr;
};

static void checkConversions() {
  const DeviceDense From(Lower), Back;
  Csr A, Turned;
  size_t Bytes = 0;
  const auto There = HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT;
  OK(hipsparseDenseToSparse_bufferSize(Handle, From.Made, A.Made, There,
                                       &Bytes));
  void *Work = buffer(Bytes);
  OK(hipsparseDenseToSparse_analysis(Handle, From.Made, A.Made, There, Work));
  int64_t Rows = 0, Columns = 0, Count = 0;
  OK(hipsparseSpMatGetSize(A.Made, &Rows, &Columns, &Count));
  EXPECT(Count == Most - std::count(Lower.begin(), Lower.end(), 0));
  A.setPointers();
  OK(hipsparseDenseToSparse_convert(Handle, From.Made, A.Made, There, Work));
  expectEqual("to sparse", A.read(), Lower);

  const auto Home = HIPSPARSE_SPARSETODENSE_ALG_DEFAULT;
  OK(hipsparseSparseToDense_bufferSize(Handle, A.Made, Back.Made, Home,
                                       &Bytes));
  OK(hipsparseSparseToDense(Handle, A.Made, Back.Made, Home, buffer(Bytes)));
  expectEqual("to dense", Back.Numbers.read(), Lower);

  auto Transpose = [&](auto Function, auto Last) {
    OK(Function(Handle, N, N, int(Count), A.Numbers.get(), A.Offsets.get(),
                A.Columns.get(), Turned.Numbers.get(), Turned.Offsets.get(),
                Turned.Columns.get(), HIP_R_64F, HIPSPARSE_ACTION_NUMERIC, Zero,
                HIPSPARSE_CSR2CSC_ALG_DEFAULT, Last));
  };
  Transpose(hipsparseCsr2cscEx2_bufferSize, &Bytes);
  Transpose(hipsparseCsr2cscEx2, buffer(Bytes));
  expectEqual("transposed", Turned.read(), Upper);
}

/// cuSPARSE leaves the elements of a long line in any order.
template <class T, class Index>
static void checkOrder(hipDataType Type, hipsparseFormat_t Format,
                       hipsparseOrder_t Layout, int Base) {
  constexpr int Rows = 700, Columns = 1100;
  const bool IsCsc = Format == HIPSPARSE_FORMAT_CSC,
             IsCoo = Format == HIPSPARSE_FORMAT_COO,
             ByRows = Layout == HIPSPARSE_ORDER_ROW;
  const Values Bits = sampleValues(size_t{Rows} * Columns, 1);
  std::vector<T> Whole(Bits.size()), Kept;
  std::vector<Index> Offsets = {Base}, Lines, Places;
  for (int Line = 0; Line != (IsCsc ? Columns : Rows); ++Line) {
    for (int Place = 0; Place != (IsCsc ? Rows : Columns); ++Place) {
      const int Row = IsCsc ? Place : Line, Column = IsCsc ? Line : Place,
                At = ByRows ? Row * Columns + Column : Column * Rows + Row;
      if (Bits[At] % 5 != 0)
        continue;
      Kept.push_back(Whole[At] = T(1 + Bits[At] % 99));
      Lines.push_back(Line + Base), Places.push_back(Place + Base);
    }
    Offsets.push_back(Index(Kept.size()) + Base);
  }
  const DeviceArray<T> Given(Whole), Numbers(Kept.size());
  const DeviceArray<Index> Major((IsCoo ? Lines : Offsets).size()),
      Minor(Kept.size());
  const auto Width =
      sizeof(Index) == 4 ? HIPSPARSE_INDEX_32I : HIPSPARSE_INDEX_64I;
  const auto First = hipsparseIndexBase_t(Base);
  hipsparseDnMatDescr_t From = nullptr;
  hipsparseSpMatDescr_t To = nullptr;
  OK(hipsparseCreateDnMat(&From, Rows, Columns, ByRows ? Columns : Rows,
                          Given.get(), Type, Layout));
  if (IsCoo)
    OK(hipsparseCreateCoo(&To, Rows, Columns, 0, nullptr, nullptr, nullptr,
                          Width, First, Type));
  else
    OK((IsCsc ? hipsparseCreateCsc
              : hipsparseCreateCsr)(&To, Rows, Columns, 0, Major.get(), nullptr,
                                    nullptr, Width, Width, First, Type));
  const auto How = HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT;
  size_t Bytes = 0;
  OK(hipsparseDenseToSparse_bufferSize(Handle, From, To, How, &Bytes));
  void *Work = buffer(Bytes);
  OK(hipsparseDenseToSparse_analysis(Handle, From, To, How, Work));
  OK((IsCoo   ? hipsparseCooSetPointers
      : IsCsc ? hipsparseCscSetPointers
              : hipsparseCsrSetPointers)(To, Major.get(), Minor.get(),
                                         Numbers.get()));
  OK(hipsparseDenseToSparse_convert(Handle, From, To, How, Work));
  const std::string What = "format " + std::to_string(Format) + ", type " +
                           std::to_string(Type) + ", layout " +
                           std::to_string(Layout);
  expectEqual(What + ": lines", Major.read(), IsCoo ? Lines : Offsets);
  expectEqual(What + ": places", Minor.read(), Places);
  expectEqual(What + ": values", Numbers.read(), Kept);
  OK(hipsparseDestroyDnMat(From));
  OK(hipsparseDestroySpMat(To));
}

static void checkSorting() {
  const DeviceArray<int> Rows({2, 0, 2, 1, 0}), Columns({3, 4, 1, 0, 2}),
      Order(5), Offsets(4);
  size_t Bytes = 0;
  OK(hipsparseCreateIdentityPermutation(Handle, 5, Order.get()));
  OK(hipsparseXcoosort_bufferSizeExt(Handle, 3, 5, 5, Rows.get(), Columns.get(),
                                     &Bytes));
  OK(hipsparseXcoosortByRow(Handle, 3, 5, 5, Rows.get(), Columns.get(),
                            Order.get(), buffer(Bytes)));
  expectEqual("rows", Rows.read(), {0, 0, 1, 2, 2});
  OK(hipsparseXcoo2csr(Handle, Rows.get(), 5, 3, Offsets.get(), Zero));
  expectEqual("offsets", Offsets.read(), {0, 2, 3, 5});
  OK(hipsparseXcsrsort_bufferSizeExt(Handle, 3, 5, 5, Offsets.get(),
                                     Columns.get(), &Bytes));
  OK(hipsparseXcsrsort(Handle, 3, 5, 5, General, Offsets.get(), Columns.get(),
                       Order.get(), buffer(Bytes)));
  expectEqual("columns", Columns.read(), {2, 4, 0, 1, 3});
  expectEqual("order", Order.read(), {4, 1, 3, 2, 0});
}

static void checkProducts() {
  const Csr A(Lower), B(Upper), Sampled(Lower);
  Csr C;
  const Dense Want = product(Lower, Upper);
  hipsparseSpGEMMDescr_t State = nullptr;
  OK(hipsparseSpGEMM_createDescr(&State));
  auto Multiply = [&](auto Function, auto... Last) {
    OK(Function(Handle, Plain, Plain, &One, A.Made, B.Made, &Nothing, C.Made,
                HIP_R_64F, HIPSPARSE_SPGEMM_DEFAULT, State, Last...));
  };
  size_t Bytes = 0;
  for (auto Step : {hipsparseSpGEMM_workEstimation, hipsparseSpGEMM_compute}) {
    Multiply(Step, &Bytes, nullptr);
    Multiply(Step, &Bytes, buffer(Bytes));
  }
  C.setPointers();
  Multiply(hipsparseSpGEMM_copy);
  expectEqual("SpGEMM", C.read(), Want);
  OK(hipsparseSpGEMM_destroyDescr(State));

  const DeviceDense Left(Lower), Right(Upper);
  auto Sample = [&](auto Function, auto Last) {
    OK(Function(Handle, Plain, Plain, &One, Left.Made, Right.Made, &Nothing,
                Sampled.Made, HIP_R_64F, HIPSPARSE_SDDMM_ALG_DEFAULT, Last));
  };
  Sample(hipsparseSDDMM_bufferSize, &Bytes);
  void *Work = buffer(Bytes);
  Sample(hipsparseSDDMM_preprocess, Work);
  Sample(hipsparseSDDMM, Work);
  expectEqual("SDDMM", Sampled.read(), denseOf([&](int Row, int Column) {
                return Lower[Row * N + Column] ? Want[Row * N + Column] : 0;
              }));
}

static void checkSolver() {
  const Csr A(Upper);
  const DeviceDense B(product(Upper, Lower)), X;
  const auto Fill = HIPSPARSE_FILL_MODE_UPPER;
  OK(hipsparseSpMatSetAttribute(A.Made, HIPSPARSE_SPMAT_FILL_MODE, &Fill,
                                sizeof Fill));
  hipsparseSpSMDescr_t State = nullptr;
  OK(hipsparseSpSM_createDescr(&State));
  auto Solve = [&](auto Function, auto Last) {
    OK(Function(Handle, Plain, Plain, &One, A.Made, B.Made, X.Made, HIP_R_64F,
                HIPSPARSE_SPSM_ALG_DEFAULT, State, Last));
  };
  size_t Bytes = 0;
  Solve(hipsparseSpSM_bufferSize, &Bytes);
  void *Work = buffer(Bytes);
  Solve(hipsparseSpSM_analysis, Work);
  Solve(hipsparseSpSM_solve, Work);
  expectEqual("SpSM", X.Numbers.read(), Lower);
  OK(hipsparseSpSM_destroyDescr(State));
}

int main() {
  OK(hipsparseCreate(&Handle));
  OK(hipsparseCreateMatDescr(&General));
  OK(hipsparseSetMatFillMode(General, HIPSPARSE_FILL_MODE_UPPER));
  EXPECT(hipsparseGetMatFillMode(General) == HIPSPARSE_FILL_MODE_UPPER);
  checkConversions();
  for (hipsparseFormat_t Format :
       {HIPSPARSE_FORMAT_CSR, HIPSPARSE_FORMAT_CSC, HIPSPARSE_FORMAT_COO})
    for (hipsparseOrder_t Layout : {HIPSPARSE_ORDER_ROW, HIPSPARSE_ORDER_COL}) {
      checkOrder<float, int64_t>(HIP_R_32F, Format, Layout, 0);
      checkOrder<double, int>(HIP_R_64F, Format, Layout, 1);
    }
  checkSorting();
  checkProducts();
  checkSolver();
  OK(hipsparseDestroyMatDescr(General));
  OK(hipsparseDestroy(Handle));
  return finish();
}
