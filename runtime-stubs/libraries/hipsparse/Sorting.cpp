// Sorts a sparse matrix's elements with cuSPARSE's own functions. Those sort
// only 32-bit indices, so they are given copies, and the order that they find
// is applied to the matrix.
#include "libraries/common/Elements.h"
#include "libraries/common/StreamWork.h"
#include "libraries/hipsparse/Handle.h"

#include <algorithm>
#include <climits>
#include <deque>

namespace hipshot::libraries::sparse {
namespace {

struct IndexArray {
  void *First = nullptr;
  hipsparseIndexType_t Type = HIPSPARSE_INDEX_32I;

  size_t bytes() const { return Type == HIPSPARSE_INDEX_64I ? 8 : 4; }
};

/// Its steps do nothing after one has failed.
class Sorter {
public:
  explicit Sorter(Handle &Owner) : Owner(Owner) {}

  hipsparseStatus_t sort(hipsparseSpMatDescr_t Matrix);

private:
  template <class Function, class... Types>
  void attempt(Function Callee, Types... Arguments) {
    if (Result != HIPSPARSE_STATUS_SUCCESS)
      return;
    if constexpr (std::is_same_v<decltype(Callee(Arguments...)), hipError_t>)
      Result =
          Callee(Arguments...) ? HIPSPARSE_STATUS_EXECUTION_FAILED : Result;
    else
      Result = Callee(Arguments...);
  }

  void *allocate(size_t Bytes);
  int *narrowed(IndexArray From, size_t Size);
  void orderCompressed(int Lines, int Places, hipsparseIndexBase_t Base);
  void orderCoordinates(int Rows, int Columns);
  void permute(void *Array, size_t ElementBytes);

  Handle &Owner;
  hipsparseStatus_t Result = HIPSPARSE_STATUS_SUCCESS;
  std::deque<StreamBlock> Blocks;
  IndexArray Major, Minor;
  int Count = 0, *Order = nullptr;
};

} // namespace

void *Sorter::allocate(size_t Bytes) {
  if (!Blocks.emplace_back(Owner.Stream).allocate(std::max<size_t>(Bytes, 1)))
    Result = HIPSPARSE_STATUS_ALLOC_FAILED;
  return Blocks.back().Base;
}

int *Sorter::narrowed(IndexArray From, size_t Size) {
  void *Copy = allocate(Size * sizeof(int));
  if (From.bytes() == sizeof(int))
    attempt(hipMemcpyAsync, Copy, From.First, Size * sizeof(int),
            hipMemcpyDefault, Owner.Stream);
  else
    attempt(hipMemcpy2DAsync, Copy, sizeof(int), From.First, From.bytes(),
            sizeof(int), Size, hipMemcpyDefault, Owner.Stream);
  return static_cast<int *>(Copy);
}

void Sorter::orderCompressed(int Lines, int Places, hipsparseIndexBase_t Base) {
  int *Offsets = narrowed(Major, Lines + size_t{1}),
      *Keys = narrowed(Minor, Count);
  hipsparseMatDescr_t Kind = nullptr;
  size_t Bytes = 0;
  attempt(hipsparseCreateMatDescr, &Kind);
  attempt(hipsparseSetMatIndexBase, Kind, Base);
  attempt(hipsparseXcsrsort_bufferSizeExt, &Owner, Lines, Places, Count,
          Offsets, Keys, &Bytes);
  attempt(hipsparseXcsrsort, &Owner, Lines, Places, Count, Kind, Offsets, Keys,
          Order, allocate(Bytes));
  if (Kind)
    hipsparseDestroyMatDescr(Kind);
}

void Sorter::orderCoordinates(int Rows, int Columns) {
  int *RowKeys = narrowed(Major, Count), *ColumnKeys = narrowed(Minor, Count);
  size_t Bytes = 0;
  attempt(hipsparseXcoosort_bufferSizeExt, &Owner, Rows, Columns, Count,
          RowKeys, ColumnKeys, &Bytes);
  void *Work = allocate(Bytes);
  // Each is stable.
  for (auto Sort : {hipsparseXcoosortByColumn, hipsparseXcoosortByRow})
    attempt(Sort, &Owner, Rows, Columns, Count, RowKeys, ColumnKeys, Order,
            Work);
}

/// A gather only moves bits, so any type of the same size will do.
void Sorter::permute(void *Array, size_t ElementBytes) {
  const hipDataType Type = ElementBytes == 16  ? HIP_C_64F
                           : ElementBytes == 8 ? HIP_R_64F
                           : ElementBytes == 4 ? HIP_R_32F
                           : ElementBytes == 2 ? HIP_R_16F
                                               : HIP_R_8I;
  hipsparseDnVecDescr_t From = nullptr;
  hipsparseSpVecDescr_t To = nullptr;
  // A gather's result must be aligned to 16 bytes, which Array may not be.
  const size_t Bytes = Count * ElementBytes;
  void *Sorted = allocate(Bytes);
  attempt(hipsparseCreateDnVec, &From, Count, Array, Type);
  attempt(hipsparseCreateSpVec, &To, Count, Count, Order, Sorted,
          HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO, Type);
  attempt(hipsparseGather, &Owner, From, To);
  attempt(hipMemcpyAsync, Array, Sorted, Bytes, hipMemcpyDefault, Owner.Stream);
  Blocks.pop_back();
  if (From)
    hipsparseDestroyDnVec(From);
  if (To)
    hipsparseDestroySpVec(To);
}

hipsparseStatus_t Sorter::sort(hipsparseSpMatDescr_t Matrix) {
  hipsparseFormat_t Format = HIPSPARSE_FORMAT_BLOCKED_ELL;
  hipsparseIndexBase_t Base = HIPSPARSE_INDEX_BASE_ZERO;
  hipDataType Type = HIP_R_32F;
  int64_t Rows = 0, Columns = 0, Elements = 0;
  void *Values = nullptr;
  attempt(hipsparseSpMatGetFormat, Matrix, &Format);
  const bool IsCoo = Format == HIPSPARSE_FORMAT_COO,
             IsCsc = Format == HIPSPARSE_FORMAT_CSC;
  if (IsCoo) {
    attempt(hipsparseCooGet, Matrix, &Rows, &Columns, &Elements, &Major.First,
            &Minor.First, &Values, &Major.Type, &Base, &Type);
    Minor.Type = Major.Type;
  } else if (IsCsc || Format == HIPSPARSE_FORMAT_CSR) {
    attempt(IsCsc ? hipsparseCscGet : hipsparseCsrGet, Matrix, &Rows, &Columns,
            &Elements, &Major.First, &Minor.First, &Values, &Major.Type,
            &Minor.Type, &Base, &Type);
  }
  if (Elements < 2)
    return Result;
  if (std::max({Rows, Columns, Elements}) >= INT_MAX) {
    sayUnsupported("hipsparseDenseToSparse_convert");
    return HIPSPARSE_STATUS_NOT_SUPPORTED;
  }

  Count = int(Elements);
  Order = static_cast<int *>(allocate(Count * sizeof(int)));
  attempt(hipsparseCreateIdentityPermutation, &Owner, Count, Order);
  if (IsCoo)
    orderCoordinates(int(Rows + Base), int(Columns + Base));
  else
    orderCompressed(int(IsCsc ? Columns : Rows),
                    int((IsCsc ? Rows : Columns) + Base), Base);
  if (IsCoo)
    permute(Major.First, Major.bytes());
  permute(Minor.First, Minor.bytes());
  permute(Values, bytesOf(Type));
  return Result;
}

hipsparseStatus_t sortElements(Handle &Owner, hipsparseSpMatDescr_t Matrix) {
  return Sorter(Owner).sort(Matrix);
}

} // namespace hipshot::libraries::sparse
