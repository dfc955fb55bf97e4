// Maps what the workloads use of hipFFT onto cuFFT.
#pragma once

#include <cufft.h>

#define HIPFFT_C2C CUFFT_C2C
#define HIPFFT_FORWARD CUFFT_FORWARD
#define hipfftExecC2C cufftExecC2C
#define hipfftHandle cufftHandle
#define hipfftPlan2d cufftPlan2d
