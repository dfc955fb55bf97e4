// Maps what the workloads use of hipSPARSE onto cuSPARSE.
#pragma once

#include <cusparse.h>

#define HIP_R_32F CUDA_R_32F
#define HIPSPARSE_INDEX_32I CUSPARSE_INDEX_32I
#define HIPSPARSE_INDEX_BASE_ZERO CUSPARSE_INDEX_BASE_ZERO
#define HIPSPARSE_OPERATION_NON_TRANSPOSE CUSPARSE_OPERATION_NON_TRANSPOSE
#define HIPSPARSE_SPMV_ALG_DEFAULT CUSPARSE_SPMV_ALG_DEFAULT
#define hipsparseCreate cusparseCreate
#define hipsparseCreateCsr cusparseCreateCsr
#define hipsparseCreateDnVec cusparseCreateDnVec
#define hipsparseDnVecDescr_t cusparseDnVecDescr_t
#define hipsparseHandle_t cusparseHandle_t
#define hipsparseSpMV cusparseSpMV
#define hipsparseSpMV_bufferSize cusparseSpMV_bufferSize
#define hipsparseSpMatDescr_t cusparseSpMatDescr_t
