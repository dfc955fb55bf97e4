// Maps what the workloads use of hipBLAS onto cuBLAS.
#pragma once

#include <cublas_v2.h>

#define HIPBLAS_OP_N CUBLAS_OP_N
#define hipblasCreate cublasCreate
#define hipblasHandle_t cublasHandle_t
#define hipblasSetStream cublasSetStream
#define hipblasSgemm cublasSgemm
