// hipBLAS against a reference on the host.
// REQUIRES: hipblas
// FLAGS: -lhipblas
// LEVELS: 1
// UNSANITIZED: the library is linked to the ordinary runtime
#define HIPBLAS_NO_DEPRECATED_WARNINGS
#include "matrices.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hipblas/hipblas.h>

#define OK(...) EXPECT((__VA_ARGS__) == HIPBLAS_STATUS_SUCCESS)
#define REFUSED(Status, ...) EXPECT((__VA_ARGS__) == HIPBLAS_STATUS_##Status)

/// The routine of a family for the type T.
#define BLAS(Name, Version)                                                    \
  std::get<TypeIndex<T>>(std::make_tuple(hipblasS##Name, hipblasD##Name,       \
                                         hipblasC##Name##Version,              \
                                         hipblasZ##Name##Version))

template <class T>
constexpr int TypeIndex =
    2 * IsComplex<T> + (sizeof(T) == (IsComplex<T> ? 16 : 8));
template <class T>
using Api = std::tuple_element_t<
    TypeIndex<T>, std::tuple<float, double, hipComplex, hipDoubleComplex>>;

static hipblasHandle_t Handle;
constexpr int M = 5, N = 4, K = 3;
constexpr hipblasOperation_t Plain = HIPBLAS_OP_N,
                             Transposes[] = {Plain, HIPBLAS_OP_T, HIPBLAS_OP_C};

/// A scalar that differs in both parts.
template <class T> struct Scalar {
  explicit Scalar(double Real) : Value(narrowed<T>({Real, 1})) {}
  template <class As = Api<T>> const As *get() const {
    return reinterpret_cast<const As *>(&Value);
  }
  Number operator*(Number Other) const { return widened(Value) * Other; }

  alignas(16) T Value;
};

template <class T>
static Number element(Matrices<T> &Of, hipblasOperation_t How, int Row,
                      int Column, int Index = 0) {
  const Number Value =
      How == Plain ? Of(Row, Column, Index) : Of(Column, Row, Index);
  return How == HIPBLAS_OP_C ? std::conj(Value) : Value;
}

template <class T>
static Matrices<T> operand(hipblasOperation_t How, int Rows, int Columns,
                           int Count = 1) {
  return How == Plain ? Matrices<T>(Rows, Columns, Count)
                      : Matrices<T>(Columns, Rows, Count);
}

template <class In, class Out, class Factor>
static void multiply(Factor Alpha, Matrices<In> &A, hipblasOperation_t HowA,
                     Matrices<In> &B, hipblasOperation_t HowB, Factor Beta,
                     Matrices<Out> &C, int Count = 1) {
  for (int Index = 0; Index != Count; ++Index)
    for (int Row = 0; Row != C.Rows; ++Row)
      for (int Column = 0; Column != C.Columns; ++Column) {
        Number Sum;
        for (int Term = 0; Term != (HowA == Plain ? A.Columns : A.Rows); ++Term)
          Sum += element(A, HowA, Row, Term, Index) *
                 element(B, HowB, Term, Column, Index);
        C(Row, Column, Index) = Alpha * Sum + Beta * C(Row, Column, Index);
      }
}

template <class T>
static void checkProducts(hipblasOperation_t HowA, hipblasOperation_t HowB) {
  using E = Api<T>;
  auto A = operand<T>(HowA, M, K, 3), B = operand<T>(HowB, K, N, 3);
  Matrices<T> C(M, N, 3);
  const Scalar<T> Alpha(2), Beta(-1);
  OK(BLAS(gemm, _v2)(Handle, HowA, HowB, M, N, K, Alpha.get(),
                     A.template get<E>(), A.Leading, B.template get<E>(),
                     B.Leading, Beta.get(), C.template get<E>(), C.Leading));
  multiply(Alpha, A, HowA, B, HowB, Beta, C);
  OK(BLAS(gemmBatched, _v2)(Handle, HowA, HowB, M, N, K, Alpha.get(),
                            A.template pointers<E>(), A.Leading,
                            B.template pointers<E>(), B.Leading, Beta.get(),
                            C.template pointers<E>(), C.Leading, 2));
  multiply(Alpha, A, HowA, B, HowB, Beta, C, 2);
  OK(BLAS(gemmStridedBatched,
          _v2)(Handle, HowA, HowB, M, N, K, Alpha.get(), A.template get<E>(),
               A.Leading, A.Stride, B.template get<E>(), B.Leading, B.Stride,
               Beta.get(), C.template get<E>(), C.Leading, C.Stride, 3));
  multiply(Alpha, A, HowA, B, HowB, Beta, C, 3);
  EXPECT(C.agrees());

  auto Left = operand<T>(HowA, M, N), Right = operand<T>(HowB, M, N);
  OK(BLAS(geam, _v2)(Handle, HowA, HowB, M, N, Alpha.get(),
                     Left.template get<E>(), Left.Leading, Beta.get(),
                     Right.template get<E>(), Right.Leading,
                     C.template get<E>(), C.Leading));
  for (int Row = 0; Row != M; ++Row)
    for (int Column = 0; Column != N; ++Column)
      C(Row, Column) = Alpha * element(Left, HowA, Row, Column) +
                       Beta * element(Right, HowB, Row, Column);
  EXPECT(C.agrees());
}

/// A vector is a matrix's first row, so that its increment is not 1.
template <class T> static void checkVectors(hipblasOperation_t How) {
  using E = Api<T>;
  auto A = operand<T>(How, M, K, 2);
  Matrices<T> X(1, K, 2), Y(M, 1, 2);
  const Scalar<T> Alpha(2), Beta(-1);
  OK(BLAS(gemvStridedBatched,
          _v2)(Handle, How, A.Rows, A.Columns, Alpha.get(), A.template get<E>(),
               A.Leading, A.Stride, X.template get<E>(), X.Leading, X.Stride,
               Beta.get(), Y.template get<E>(), 1, Y.Stride, 2));
  multiply(Alpha, A, How, X, HIPBLAS_OP_T, Beta, Y, 2);
  OK(BLAS(axpyStridedBatched, _v2)(Handle, K, Alpha.get(), X.template get<E>(),
                                   -X.Leading, X.Stride, Y.template get<E>(), 1,
                                   Y.Stride, 2));
  for (int Index = 0; Index != 2; ++Index)
    for (int Row = 0; Row != K; ++Row)
      Y(Row, 0, Index) += Alpha * X(0, K - 1 - Row, Index);
  EXPECT(Y.agrees());

  X(0, 1) = 3, Y(2, 0) = 1000;
  X.upload(), Y.upload();
  alignas(16) T Product{};
  auto Dot = std::get<TypeIndex<T>>(std::make_tuple(
      hipblasSdot, hipblasDdot, hipblasCdotc_v2, hipblasZdotc_v2));
  OK(Dot(Handle, K, X.template get<E>(), X.Leading, Y.template get<E>(), 1,
         reinterpret_cast<E *>(&Product)));
  Number Sum;
  for (int Row = 0; Row != K; ++Row)
    Sum += std::conj(X(0, Row)) * Y(Row, 0);
  EXPECT(widened(Product) == Sum);

  int64_t Largest = -1;
  auto FindLargest = std::get<TypeIndex<T>>(
      std::make_tuple(hipblasIsamax_64, hipblasIdamax_64, hipblasIcamax_v2_64,
                      hipblasIzamax_v2_64));
  OK(FindLargest(Handle, M, Y.template get<E>(), 1, &Largest));
  EXPECT(Largest == 3);
}

/// Solving with a triangle undoes multiplying by it.
template <class T>
static void checkTriangles(hipblasOperation_t How, hipblasFillMode_t Fill) {
  using E = Api<T>;
  Matrices<T> A(M, M), B(M, N), C(M, N);
  T Unit = 1;
  const auto *One = reinterpret_cast<E *>(&Unit);
  for (int Row = 0; Row != M; ++Row)
    for (int Column = 0; Column != M; ++Column)
      if (Row == Column || (Row < Column) == (Fill == HIPBLAS_FILL_MODE_LOWER))
        A(Row, Column) = Row == Column;
  OK(BLAS(trmm, _v2)(Handle, HIPBLAS_SIDE_LEFT, Fill, How, HIPBLAS_DIAG_UNIT, M,
                     N, One, A.template get<E>(), A.Leading,
                     B.template get<E>(), B.Leading, C.template get<E>(),
                     C.Leading));
  multiply(1.0, A, How, B, Plain, 0.0, C);
  EXPECT(C.agrees() && B.agrees());
  OK(BLAS(trsm, _v2)(Handle, HIPBLAS_SIDE_LEFT, Fill, How, HIPBLAS_DIAG_UNIT, M,
                     N, One, A.template get<E>(), A.Leading,
                     C.template get<E>(), C.Leading));
  for (int Row = 0; Row != M; ++Row)
    for (int Column = 0; Column != N; ++Column)
      C(Row, Column) = B(Row, Column);
  EXPECT(C.agrees());
}

/// The batched forms that cuBLAS lacks.
template <class T> static void checkUpdates(hipblasFillMode_t Fill) {
  using E = Api<T>;
  Matrices<T> A(M, K, 2), C(M, M, 2), X(M, 1, 2);
  const Scalar<T> Alpha(2), Beta(-1);
  OK(BLAS(syrkBatched, _v2)(Handle, Fill, Plain, M, K, Alpha.get(),
                            A.template pointers<E>(), A.Leading, Beta.get(),
                            C.template pointers<E>(), C.Leading, 2));
  OK(BLAS(scalBatched, _v2)(Handle, M, Alpha.get(), X.template pointers<E>(), 1,
                            2));
  OK(BLAS(syrStridedBatched, _v2)(Handle, Fill, M, Beta.get(),
                                  X.template get<E>(), 1, X.Stride,
                                  C.template get<E>(), C.Leading, C.Stride, 2));
  for (int Index = 0; Index != 2; ++Index) {
    for (int Row = 0; Row != M; ++Row)
      X(Row, 0, Index) = Alpha * X(Row, 0, Index);
    for (int Row = 0; Row != M; ++Row)
      for (int Column = 0; Column != M; ++Column) {
        Number Sum, &Own = C(Row, Column, Index);
        for (int Term = 0; Term != K; ++Term)
          Sum += A(Row, Term, Index) * A(Column, Term, Index);
        if (Fill == HIPBLAS_FILL_MODE_UPPER ? Row <= Column : Row >= Column)
          Own = Alpha * Sum +
                Beta * (Own + X(Row, 0, Index) * X(Column, 0, Index));
      }
  }
  EXPECT(X.agrees() && C.agrees());
}

enum class Form { Single, Listed, Strided, StridedWithGaps };

/// Each finds X from A and their product: by LU if A is square, and otherwise
/// by least squares.
template <class T> static void checkSolver(int Rows, Form How) {
  using E = Api<T>;
  const int Count = How == Form::Single ? 1 : 2,
            PivotStride = How == Form::StridedWithGaps ? K + 1 : K;
  Matrices<T> A(Rows, K, Count), X(K, 1, Count), B(Rows, 1, Count);
  for (int Index = 0; Index != Count; ++Index)
    for (int Row = 0; Row != K; ++Row)
      A(Row, (Row + 1 + Index) % K, Index) = 20;
  multiply(1.0, A, Plain, X, Plain, 0.0, B, Count);
  A.upload(), B.upload();
  const DeviceArray<int> PivotArray(size_t{2} * PivotStride),
      OutcomeArray(std::vector<int>(Count, 7));
  int Status = 7, *Pivots = PivotArray.get(), *Outcomes = OutcomeArray.get();
  E *Left = A.template get<E>(), *Right = B.template get<E>();
  E **Lefts = A.template pointers<E>(), **Rights = B.template pointers<E>();
  const int Leading = A.Leading;
  if (Rows == K && How == Form::Single) {
    OK(BLAS(getrf, _v2)(Handle, K, Left, Leading, Pivots, Outcomes));
    OK(BLAS(getrs, _v2)(Handle, Plain, K, 1, Left, Leading, Pivots, Right,
                        Leading, &Status));
  } else if (Rows == K && How == Form::Listed) {
    OK(BLAS(getrfBatched, _v2)(Handle, K, Lefts, Leading, Pivots, Outcomes, 2));
    OK(BLAS(getrsBatched, _v2)(Handle, Plain, K, 1, Lefts, Leading, Pivots,
                               Rights, Leading, &Status, 2));
  } else if (Rows == K) {
    OK(BLAS(getrfStridedBatched, _v2)(Handle, K, Left, Leading, A.Stride,
                                      Pivots, PivotStride, Outcomes, 2));
    OK(BLAS(getrsStridedBatched, _v2)(Handle, Plain, K, 1, Left, Leading,
                                      A.Stride, Pivots, PivotStride, Right,
                                      Leading, B.Stride, &Status, 2));
  } else if (How == Form::Single) {
    OK(BLAS(gels, _v2)(Handle, Plain, Rows, K, 1, Left, Leading, Right, Leading,
                       &Status, Outcomes));
  } else if (How == Form::Listed) {
    OK(BLAS(gelsBatched, _v2)(Handle, Plain, Rows, K, 1, Lefts, Leading, Rights,
                              Leading, &Status, Outcomes, 2));
  } else {
    OK(BLAS(gelsStridedBatched, _v2)(Handle, Plain, Rows, K, 1, Left, Leading,
                                     A.Stride, Right, Leading, B.Stride,
                                     &Status, Outcomes, 2));
  }
  expectEqual("outcomes", OutcomeArray.read(), std::vector<int>(Count));
  B.download();
  for (int Index = 0; Index != Count; ++Index)
    for (int Row = 0; Row != K; ++Row)
      EXPECT(Status == 0 &&
             std::abs(B(Row, 0, Index) - X(Row, 0, Index)) < 1e-4);
}

template <class T> static void checkType() {
  for (hipblasOperation_t How : Transposes) {
    for (hipblasOperation_t Other : Transposes)
      checkProducts<T>(How, Other);
    checkVectors<T>(How);
    checkTriangles<T>(How, HIPBLAS_FILL_MODE_UPPER);
    checkTriangles<T>(How, HIPBLAS_FILL_MODE_LOWER);
  }
  checkUpdates<T>(HIPBLAS_FILL_MODE_UPPER);
  checkUpdates<T>(HIPBLAS_FILL_MODE_LOWER);
  for (int Rows : {K, M})
    for (Form How :
         {Form::Single, Form::Listed, Form::Strided, Form::StridedWithGaps})
      checkSolver<T>(Rows, How);
}

/// The sizes are multiples of 4, which cuBLAS needs for integers.
template <class In, class Out, class Factor>
static void checkMixed(hipDataType InType, hipDataType OutType,
                       hipblasComputeType_t Compute) {
  Matrices<In> A(6, 4, 1), B(6, 8, 1);
  Matrices<Out> C(4, 8, 1);
  const Scalar<Factor> Alpha(2), Beta(-1);
  OK(hipblasGemmBatchedEx_v2(Handle, HIPBLAS_OP_T, Plain, 4, 8, 6, &Alpha.Value,
                             A.template pointers<const void>(), InType,
                             A.Leading, B.template pointers<const void>(),
                             InType, B.Leading, &Beta.Value,
                             C.template pointers<void>(), OutType, C.Leading, 1,
                             Compute, HIPBLAS_GEMM_DEFAULT));
  multiply(Alpha, A, HIPBLAS_OP_T, B, Plain, Beta, C);
  EXPECT(C.agrees());
}

static void checkHalfVectors() {
  Matrices<__half> X(1, K), Y(K, 1);
  const float Alpha = 2;
  __half Product;
  OK(hipblasAxpyEx(Handle, K, &Alpha, HIPBLAS_R_32F, X.get(), HIPBLAS_R_16F,
                   -X.Leading, Y.get(), HIPBLAS_R_16F, 1, HIPBLAS_R_32F));
  OK(hipblasDotEx(Handle, K, Y.get(), HIPBLAS_R_16F, 1, Y.get(), HIPBLAS_R_16F,
                  1, &Product, HIPBLAS_R_16F, HIPBLAS_R_32F));
  Number Sum;
  for (int Row = 0; Row != K; ++Row)
    Sum += std::norm(Y(Row, 0) += 2.0 * X(0, K - 1 - Row));
  EXPECT(Y.agrees() && widened(Product) == Sum);
}

__global__ void add(float *To, float Amount) { To[threadIdx.x] += Amount; }

static void checkStreams(bool CanCapture) {
  hipStream_t Stream;
  HIP_OK(hipStreamCreateWithFlags(&Stream, hipStreamNonBlocking));
  OK(hipblasSetStream(Handle, Stream));
  DeviceArray<float> X({2, 3}), Length(1);
  float Factor = 2;
  add<<<1, 2, 0, Stream>>>(X.get(), 1);
  OK(hipblasSscal(Handle, 2, &Factor, X.get(), 1));
  Factor = -1;
  OK(hipblasSetPointerMode(Handle, HIPBLAS_POINTER_MODE_DEVICE));
  OK(hipblasSnrm2(Handle, 2, X.get(), 1, Length.get()));
  add<<<1, 1, 0, Stream>>>(Length.get(), 1);
  OK(hipblasSscal(Handle, 2, Length.get(), X.get(), 1));
  OK(hipblasSetPointerMode(Handle, HIPBLAS_POINTER_MODE_HOST));
  HIP_OK(hipStreamSynchronize(Stream));
  expectEqual("in order", X.read(), {66, 88});

  if (CanCapture) {
    hipGraph_t Graph;
    hipGraphExec_t Exec;
    HIP_OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
    add<<<1, 2, 0, Stream>>>(X.get(), 1);
    Factor = 2;
    OK(hipblasSscal(Handle, 2, &Factor, X.get(), 1));
    Factor = 0;
    HIP_OK(hipStreamEndCapture(Stream, &Graph));
    HIP_OK(hipGraphInstantiate(&Exec, Graph, nullptr, nullptr, 0));
    HIP_OK(hipGraphDestroy(Graph));
    HIP_OK(hipGraphLaunch(Exec, Stream));
    HIP_OK(hipGraphLaunch(Exec, Stream));
    HIP_OK(hipGraphExecDestroy(Exec));
    HIP_OK(hipStreamSynchronize(Stream));
    expectEqual("replayed", X.read(), {270, 358});
  }
  OK(hipblasSetStream(Handle, nullptr));
  HIP_OK(hipStreamDestroy(Stream));
}

static void checkTransfers() {
  const std::vector<float> Given = {1, 2, 3, 4, 5, 6};
  std::vector<float> Got(2);
  DeviceArray<float> Copy(4);
  OK(hipblasSetMatrix(2, 2, sizeof(float), Given.data(), 3, Copy.get(), 2));
  OK(hipblasGetVector(2, sizeof(float), Copy.get(), 3, Got.data(), 1));
  expectEqual("corners", Got, {1, 5});
  REFUSED(INVALID_VALUE,
          hipblasSetMatrix(2, 2, 4, Given.data(), 1, Copy.get(), 2));
}

static void checkBadArguments() {
  Matrices<float> A(M, M);
  const float One = 1;
  auto Multiply = [&](hipblasHandle_t On, hipblasOperation_t How, int Terms,
                      const float *Factor, int Leading) {
    return hipblasSgemm(On, How, Plain, M, M, Terms, &One, Factor, Leading,
                        A.get(), A.Leading, &One, A.get(), A.Leading);
  };
  REFUSED(NOT_INITIALIZED, Multiply(nullptr, Plain, M, A.get(), M));
  REFUSED(INVALID_ENUM, Multiply(Handle, hipblasOperation_t(1), M, A.get(), M));
  REFUSED(INVALID_VALUE, Multiply(Handle, Plain, -1, A.get(), M));
  REFUSED(INVALID_VALUE, Multiply(Handle, Plain, M, nullptr, M));
  REFUSED(INVALID_VALUE, Multiply(Handle, Plain, K, A.get(), M - 1));
  REFUSED(INVALID_VALUE, Multiply(Handle, HIPBLAS_OP_T, K, A.get(), K - 1));
  REFUSED(INVALID_VALUE, hipblasSgemv(Handle, Plain, M, M, &One, A.get(),
                                      A.Leading, A.get(), 0, &One, A.get(), 1));
  OK(Multiply(Handle, Plain, 0, nullptr, M));
  OK(hipblasSscal(Handle, -1, &One, nullptr, 1));
  EXPECT(A.agrees());
}

int main() {
  if (!hasLibraries()) {
    REFUSED(NOT_INITIALIZED, hipblasCreate(&Handle));
    return finish();
  }
  OK(hipblasCreate(&Handle));
  checkType<float>();
  checkType<double>();
  checkType<std::complex<float>>();
  checkType<std::complex<double>>();
  checkMixed<__half, __half, __half>(HIP_R_16F, HIP_R_16F, HIPBLAS_COMPUTE_16F);
  checkMixed<__half, float, float>(HIP_R_16F, HIP_R_32F, HIPBLAS_COMPUTE_32F);
  checkMixed<__hip_bfloat16, __hip_bfloat16, float>(HIP_R_16BF, HIP_R_16BF,
                                                    HIPBLAS_COMPUTE_32F);
  checkMixed<int8_t, int, int>(HIP_R_8I, HIP_R_32I, HIPBLAS_COMPUTE_32I);
  checkHalfVectors();
  checkStreams(/*CanCapture=*/!isAmd());
  checkTransfers();
  checkBadArguments();
  OK(hipblasDestroy(Handle));
  return finish();
}
