// Compiling and linking device code at run time, for any C or C++ compiler.
// Link with -lhiprtc. docs/hiprtc.md describes each call.
#pragma once

#include <hip/hip_common.h>
#include <hipshot/api/declare.h>

#include <stdlib.h>

// clang-format off
#define __HIPSHOT_RTC_RESULTS(Define)                                          \
  Define(HIPRTC_SUCCESS, 0)                                                    \
  Define(HIPRTC_ERROR_OUT_OF_MEMORY, 1)                                        \
  Define(HIPRTC_ERROR_PROGRAM_CREATION_FAILURE, 2)                             \
  Define(HIPRTC_ERROR_INVALID_INPUT, 3)                                        \
  Define(HIPRTC_ERROR_INVALID_PROGRAM, 4)                                      \
  Define(HIPRTC_ERROR_INVALID_OPTION, 5)                                       \
  Define(HIPRTC_ERROR_COMPILATION, 6)                                          \
  Define(HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE, 7)                            \
  Define(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, 8)                \
  Define(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, 9)                  \
  Define(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID, 10)                           \
  Define(HIPRTC_ERROR_INTERNAL_ERROR, 11)                                      \
  Define(HIPRTC_ERROR_LINKING, 100)
// clang-format on

typedef enum hiprtcResult {
#define __HIPSHOT_RTC_RESULT(Name, Value) Name = Value,
  __HIPSHOT_RTC_RESULTS(__HIPSHOT_RTC_RESULT)
#undef __HIPSHOT_RTC_RESULT
} hiprtcResult;

/// A link heeds the logs, the optimisation level and the last two, and ignores
/// the others. A number is passed in place of the pointer.
typedef enum hiprtcJIT_option {
  HIPRTC_JIT_MAX_REGISTERS,
  HIPRTC_JIT_THREADS_PER_BLOCK,
  HIPRTC_JIT_WALL_TIME,
  HIPRTC_JIT_INFO_LOG_BUFFER,
  HIPRTC_JIT_INFO_LOG_BUFFER_SIZE_BYTES,
  HIPRTC_JIT_ERROR_LOG_BUFFER,
  HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
  HIPRTC_JIT_OPTIMIZATION_LEVEL,
  HIPRTC_JIT_TARGET_FROM_HIPCONTEXT,
  HIPRTC_JIT_TARGET,
  HIPRTC_JIT_FALLBACK_STRATEGY,
  HIPRTC_JIT_GENERATE_DEBUG_INFO,
  HIPRTC_JIT_LOG_VERBOSE,
  HIPRTC_JIT_GENERATE_LINE_INFO,
  HIPRTC_JIT_CACHE_MODE,
  HIPRTC_JIT_NEW_SM3X_OPT,
  HIPRTC_JIT_FAST_COMPILE,
  HIPRTC_JIT_GLOBAL_SYMBOL_NAMES,
  HIPRTC_JIT_GLOBAL_SYMBOL_ADDRESS,
  HIPRTC_JIT_GLOBAL_SYMBOL_COUNT,
  HIPRTC_JIT_LTO,
  HIPRTC_JIT_FTZ,
  HIPRTC_JIT_PREC_DIV,
  HIPRTC_JIT_PREC_SQRT,
  HIPRTC_JIT_FMA,
  HIPRTC_JIT_NUM_OPTIONS,
  /// An array of the compiler's options, and its length.
  HIPRTC_JIT_IR_TO_ISA_OPT_EXT = 10000,
  HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT
} hiprtcJIT_option;

/// Only LLVM's three can be linked.
typedef enum hiprtcJITInputType {
  HIPRTC_JIT_INPUT_CUBIN,
  HIPRTC_JIT_INPUT_PTX,
  HIPRTC_JIT_INPUT_FATBINARY,
  HIPRTC_JIT_INPUT_OBJECT,
  HIPRTC_JIT_INPUT_LIBRARY,
  HIPRTC_JIT_INPUT_NVVM,
  HIPRTC_JIT_NUM_LEGACY_INPUT_TYPES,
  HIPRTC_JIT_INPUT_LLVM_BITCODE = 100,
  HIPRTC_JIT_INPUT_LLVM_BUNDLED_BITCODE,
  HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE,
  HIPRTC_JIT_NUM_INPUT_TYPES = HIPRTC_JIT_NUM_LEGACY_INPUT_TYPES + 3
} hiprtcJITInputType;

typedef struct _hiprtcProgram *hiprtcProgram;
typedef struct ihiprtcLinkState *hiprtcLinkState;

#define __HIPSHOT_RTC_API(name, ...)                                           \
  HIPSHOT_EXTERN_C hiprtcResult name(__VA_ARGS__) HIPSHOT_SYMBOL(#name)

HIPSHOT_EXTERN_C const char *hiprtcGetErrorString(hiprtcResult result)
    HIPSHOT_SYMBOL("hiprtcGetErrorString");
__HIPSHOT_RTC_API(hiprtcVersion, int *major, int *minor);

/// Copies the texts. The source includes headers[i] as includeNames[i].
__HIPSHOT_RTC_API(hiprtcCreateProgram, hiprtcProgram *program,
                  const char *source, const char *name, int headerCount,
                  const char *const *headers, const char *const *includeNames);
__HIPSHOT_RTC_API(hiprtcDestroyProgram, hiprtcProgram *program);
__HIPSHOT_RTC_API(hiprtcAddNameExpression, hiprtcProgram program,
                  const char *expression);
__HIPSHOT_RTC_API(hiprtcCompileProgram, hiprtcProgram program, int optionCount,
                  const char *const *options);
/// The name lasts until the program is destroyed or compiled again.
__HIPSHOT_RTC_API(hiprtcGetLoweredName, hiprtcProgram program,
                  const char *expression, const char **name);
/// Counts a closing zero, unless the log is empty.
__HIPSHOT_RTC_API(hiprtcGetProgramLogSize, hiprtcProgram program, size_t *size);
__HIPSHOT_RTC_API(hiprtcGetProgramLog, hiprtcProgram program, char *log);
__HIPSHOT_RTC_API(hiprtcGetCodeSize, hiprtcProgram program, size_t *size);
__HIPSHOT_RTC_API(hiprtcGetCode, hiprtcProgram program, char *code);
/// These need a compile with -fgpu-rdc.
__HIPSHOT_RTC_API(hiprtcGetBitcodeSize, hiprtcProgram program, size_t *size);
__HIPSHOT_RTC_API(hiprtcGetBitcode, hiprtcProgram program, char *bitcode);

__HIPSHOT_RTC_API(hiprtcLinkCreate, unsigned optionCount,
                  hiprtcJIT_option *options, void **values,
                  hiprtcLinkState *link);
__HIPSHOT_RTC_API(hiprtcLinkAddFile, hiprtcLinkState link,
                  hiprtcJITInputType type, const char *path,
                  unsigned optionCount, hiprtcJIT_option *options,
                  void **values);
__HIPSHOT_RTC_API(hiprtcLinkAddData, hiprtcLinkState link,
                  hiprtcJITInputType type, void *data, size_t size,
                  const char *name, unsigned optionCount,
                  hiprtcJIT_option *options, void **values);
/// The code lasts until the link is destroyed or completed again.
__HIPSHOT_RTC_API(hiprtcLinkComplete, hiprtcLinkState link, void **code,
                  size_t *size);
__HIPSHOT_RTC_API(hiprtcLinkDestroy, hiprtcLinkState link);

#undef __HIPSHOT_RTC_API
