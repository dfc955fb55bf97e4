// hipSPARSE on the CPU device: descriptors, SpMV and SpMM. Each function here
// has the parameters of hipSPARSE's, and may leave out the last ones.
#include "libraries/common/Elements.h"
#include "libraries/common/StreamWork.h"
#include "libraries/hipsparse/Handle.h"
#include "libraries/hipsparse/Products.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace hipshot::libraries::sparse {

using Status = hipsparseStatus_t;
using IndexType = hipsparseIndexType_t;
using Operation = hipsparseOperation_t;

static Status require(bool Valid) {
  return Valid ? HIPSPARSE_STATUS_SUCCESS : HIPSPARSE_STATUS_INVALID_VALUE;
}

template <class Descriptor>
static Status create(Descriptor **Result, const Descriptor &Made, bool Valid) {
  if (Result && Valid)
    *Result = new Descriptor(Made);
  return require(Result && Valid);
}

template <class Descriptor> static Status destroy(const Descriptor *Doomed) {
  const bool Exists = Doomed;
  delete Doomed;
  return require(Exists);
}

template <class Descriptor>
static Status setValues(Descriptor *Changed, void *Values) {
  if (Changed)
    Changed->Values = Values;
  return require(Changed);
}

template <hipsparseFormat_t Format>
static Status createSparse(SparseMatrix **Result, int64_t Rows, int64_t Columns,
                           int64_t Count, void *Major, void *Minor,
                           void *Values, IndexType MajorType,
                           IndexType MinorType, hipsparseIndexBase_t Base,
                           hipDataType Type) {
  return create(Result,
                {Format,
                 Rows,
                 Columns,
                 Count,
                 {Major, MajorType},
                 {Minor, MinorType},
                 Base,
                 Values,
                 Type},
                std::min({Rows, Columns, Count}) >= 0 &&
                    unsigned(Base) <= HIPSPARSE_INDEX_BASE_ONE);
}

static Status createCoo(SparseMatrix **Result, int64_t Rows, int64_t Columns,
                        int64_t Count, void *Major, void *Minor, void *Values,
                        IndexType Both, hipsparseIndexBase_t Base,
                        hipDataType Type) {
  return createSparse<HIPSPARSE_FORMAT_COO>(Result, Rows, Columns, Count, Major,
                                            Minor, Values, Both, Both, Base,
                                            Type);
}

static Status setPointers(SparseMatrix *Changed, void *Major, void *Minor,
                          void *Values) {
  if (Changed) {
    Changed->Major.First = Major;
    Changed->Minor.First = Minor;
  }
  return setValues(Changed, Values);
}

static Status getSize(const SparseMatrix *Given, int64_t *Rows,
                      int64_t *Columns, int64_t *Count) {
  if (!Given || !Rows || !Columns || !Count)
    return HIPSPARSE_STATUS_INVALID_VALUE;
  *Rows = Given->Rows;
  *Columns = Given->Columns;
  *Count = Given->Count;
  return HIPSPARSE_STATUS_SUCCESS;
}

static Status createVector(DenseMatrix **Result, int64_t Size, void *Values,
                           hipDataType Type) {
  return create(Result, {Size, 1, 1, 0, Values, Type}, Size >= 0);
}

static Status createMatrix(DenseMatrix **Result, int64_t Rows, int64_t Columns,
                           int64_t Leading, void *Values, hipDataType Type,
                           hipsparseOrder_t Order) {
  const bool ByRows = Order == HIPSPARSE_ORDER_ROW;
  return create(
      Result,
      {Rows, Columns, ByRows ? Leading : 1, ByRows ? 1 : Leading, Values, Type},
      std::min(Rows, Columns) >= 0 && Leading >= (ByRows ? Columns : Rows) &&
          (ByRows || Order == HIPSPARSE_ORDER_COL));
}

static bool hasShape(const Product &Work) {
  const auto &[A, HowA, B, ConjugatesB, C] = Work;
  const bool IsPlain = HowA == HIPSPARSE_OPERATION_NON_TRANSPOSE;
  return (IsPlain ? A.Rows : A.Columns) == C.Rows &&
         (IsPlain ? A.Columns : A.Rows) == B.Rows && B.Columns == C.Columns &&
         (C.Values || C.Rows == 0 || C.Columns == 0) &&
         (A.Count == 0 ||
          (A.Major.First && A.Minor.First && A.Values && B.Values));
}

static bool hasTypes(const Product &Work, hipDataType Computed) {
  auto IsIndex = [](IndexType Type) {
    return Type == HIPSPARSE_INDEX_32I || Type == HIPSPARSE_INDEX_64I;
  };
  return (realPartOf(Computed) == HIP_R_32F ||
          realPartOf(Computed) == HIP_R_64F) &&
         Work.A.Type == Computed && Work.B.Type == Computed &&
         Work.C.Type == Computed && IsIndex(Work.A.Major.Type) &&
         IsIndex(Work.A.Minor.Type);
}

static Status multiplyMatrix(const Handle *Owner, Operation HowA,
                             Operation HowB, const void *Alpha,
                             const SparseMatrix *A, const DenseMatrix *B,
                             const void *Beta, const DenseMatrix *C,
                             hipDataType Computed) {
  if (!Alpha || !A || !B || !Beta || !C ||
      std::max<unsigned>(HowA, HowB) > HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE)
    return HIPSPARSE_STATUS_INVALID_VALUE;
  Product Work = {*A, HowA, *B, HowB == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE,
                  *C};
  if (HowB != HIPSPARSE_OPERATION_NON_TRANSPOSE) {
    std::swap(Work.B.Rows, Work.B.Columns);
    std::swap(Work.B.RowStep, Work.B.ColumnStep);
  }
  if (!hasShape(Work))
    return HIPSPARSE_STATUS_INVALID_VALUE;
  if (!hasTypes(Work, Computed)) {
    sayUnsupported("a sparse product");
    return HIPSPARSE_STATUS_NOT_SUPPORTED;
  }

  std::function<void()> Compute = [=] { Work.compute(Alpha, Beta); };
  if (Owner->Scalars == HIPSPARSE_POINTER_MODE_HOST) {
    // The program may change its scalars as soon as the call returns.
    std::array<std::array<double, 2>, 2> Copies = {};
    std::memcpy(Copies[0].data(), Alpha, bytesOf(Computed));
    std::memcpy(Copies[1].data(), Beta, bytesOf(Computed));
    Compute = [=] { Work.compute(Copies[0].data(), Copies[1].data()); };
  }
  return queueOnHost(Owner->Stream, std::move(Compute))
             ? HIPSPARSE_STATUS_SUCCESS
             : HIPSPARSE_STATUS_EXECUTION_FAILED;
}

static Status multiplyVector(const Handle *Owner, Operation HowA,
                             const void *Alpha, const SparseMatrix *A,
                             const DenseMatrix *X, const void *Beta,
                             const DenseMatrix *Y, hipDataType Computed) {
  return multiplyMatrix(Owner, HowA, HIPSPARSE_OPERATION_NON_TRANSPOSE, Alpha,
                        A, X, Beta, Y, Computed);
}

template <auto Implementation> static void *addressOf() {
  return reinterpret_cast<void *>(Implementation);
}

static void *findOnCpu(std::string Name) {
  static const auto &Functions = *new std::map<std::string_view, void *>{
      {"CreateCsr", addressOf<createSparse<HIPSPARSE_FORMAT_CSR>>()},
      {"CreateCsc", addressOf<createSparse<HIPSPARSE_FORMAT_CSC>>()},
      {"CreateCoo", addressOf<createCoo>()},
      {"CsrSetPointers", addressOf<setPointers>()},
      {"CscSetPointers", addressOf<setPointers>()},
      {"CooSetPointers", addressOf<setPointers>()},
      {"SpMatSetValues", addressOf<setValues<SparseMatrix>>()},
      {"SpMatGetSize", addressOf<getSize>()},
      {"DestroySpMat", addressOf<destroy<SparseMatrix>>()},
      {"CreateDnVec", addressOf<createVector>()},
      {"CreateDnMat", addressOf<createMatrix>()},
      {"DnVecSetValues", addressOf<setValues<DenseMatrix>>()},
      {"DnMatSetValues", addressOf<setValues<DenseMatrix>>()},
      {"DestroyDnVec", addressOf<destroy<DenseMatrix>>()},
      {"DestroyDnMat", addressOf<destroy<DenseMatrix>>()},
      {"SpMV", addressOf<multiplyVector>()},
      {"SpMM", addressOf<multiplyMatrix>()}};
  if (const size_t At = Name.find("Const"); At != std::string::npos)
    Name.erase(At, std::strlen("Const"));
  const auto Found = Functions.find(Name);
  return Found == Functions.end() ? nullptr : Found->second;
}

Status callOnCpu(const Function &Called, std::span<Word> Words) {
  const std::string_view Name = Called.name();
  if (void *Found = findOnCpu(std::string(Name)))
    return callWith<Status>(Found, Words);
  // The products need no buffer and no preparation.
  if (Name == "SpMV_preprocess" || Name == "SpMM_preprocess")
    return HIPSPARSE_STATUS_SUCCESS;
  if (Name == "SpMV_bufferSize" || Name == "SpMM_bufferSize") {
    if (Words.back() != 0)
      *toPointer<size_t>(Words.back()) = 0;
    return require(Words.back() != 0);
  }
  sayUnsupported(Called.Symbol);
  return HIPSPARSE_STATUS_NOT_SUPPORTED;
}

} // namespace hipshot::libraries::sparse
