// Copies of vectors and matrices, which need no vendor's library.
#include <hipblas/hipblas.h>

#include <optional>

/// Waits for the copy unless it is given a stream.
static hipblasStatus_t copyMatrix(int Rows, int Columns, int Bytes,
                                  const void *From, int FromLeading, void *To,
                                  int ToLeading,
                                  std::optional<hipStream_t> Stream = {}) {
  if (Rows == 0 || Columns == 0)
    return HIPBLAS_STATUS_SUCCESS;
  if (Rows < 0 || Columns < 0 || Bytes <= 0 || FromLeading < Rows ||
      ToLeading < Rows || !From || !To)
    return HIPBLAS_STATUS_INVALID_VALUE;
  size_t Width = size_t(Rows) * Bytes, Height = Columns,
         FromPitch = size_t(FromLeading) * Bytes,
         ToPitch = size_t(ToLeading) * Bytes;
  if (FromPitch == Width && ToPitch == Width) {
    FromPitch = ToPitch = Width *= Height;
    Height = 1;
  }
  const hipError_t Result =
      Stream ? hipMemcpy2DAsync(To, ToPitch, From, FromPitch, Width, Height,
                                hipMemcpyDefault, *Stream)
             : hipMemcpy2D(To, ToPitch, From, FromPitch, Width, Height,
                           hipMemcpyDefault);
  return Result == hipSuccess ? HIPBLAS_STATUS_SUCCESS
                              : HIPBLAS_STATUS_MAPPING_ERROR;
}

#define TRANSFERS(Way)                                                         \
  hipblasStatus_t hipblas##Way##Vector(int Count, int Bytes, const void *From, \
                                       int FromStep, void *To, int ToStep) {   \
    return copyMatrix(1, Count, Bytes, From, FromStep, To, ToStep);            \
  }                                                                            \
  hipblasStatus_t hipblas##Way##VectorAsync(                                   \
      int Count, int Bytes, const void *From, int FromStep, void *To,          \
      int ToStep, hipStream_t Stream) {                                        \
    return copyMatrix(1, Count, Bytes, From, FromStep, To, ToStep, Stream);    \
  }                                                                            \
  hipblasStatus_t hipblas##Way##Matrix(int Rows, int Columns, int Bytes,       \
                                       const void *From, int FromStep,         \
                                       void *To, int ToStep) {                 \
    return copyMatrix(Rows, Columns, Bytes, From, FromStep, To, ToStep);       \
  }                                                                            \
  hipblasStatus_t hipblas##Way##MatrixAsync(                                   \
      int Rows, int Columns, int Bytes, const void *From, int FromStep,        \
      void *To, int ToStep, hipStream_t Stream) {                              \
    return copyMatrix(Rows, Columns, Bytes, From, FromStep, To, ToStep,        \
                      Stream);                                                 \
  }
TRANSFERS(Set)
TRANSFERS(Get)
#undef TRANSFERS
