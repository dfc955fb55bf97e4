// hipSPARSE on NVIDIA's cuSPARSE.
#include "libraries/common/StreamWork.h"
#include "libraries/hipsparse/Handle.h"

namespace hipshot::libraries::sparse {

#define SAME(Name, Number)                                                     \
  static_assert(HIPSPARSE_##Name == (Number), "cuSPARSE has another number");
#include "libraries/hipsparse/Enumerators.def"
#undef SAME

static const VendorLibrary &cusparse() {
  static const VendorLibrary Library("cusparse", {12});
  return Library;
}

hipsparseStatus_t startCusparse(Handle &Owner) {
  void *Create = cusparse().find("cusparseCreate");
  return Create && makeContextCurrent()
             ? hipsparseStatus_t(call(Create, &Owner.Native))
             : HIPSPARSE_STATUS_NOT_INITIALIZED;
}

void stopCusparse(Handle &Owner) {
  call(cusparse().find("cusparseDestroy"), Owner.Native);
}

static hipsparseStatus_t applySettings(const Handle &Owner,
                                       const char *Symbol) {
  static void *const SetStream = cusparse().find("cusparseSetStream"),
                     *const SetMode = cusparse().find("cusparseSetPointerMode");
  void *Stream = nullptr;
  if (!findNativeStream(Owner.Stream, Symbol, Stream))
    return HIPSPARSE_STATUS_EXECUTION_FAILED;
  const int Status = call(SetStream, Owner.Native, Stream);
  return hipsparseStatus_t(Status ? Status
                                  : call(SetMode, Owner.Native, Owner.Scalars));
}

hipsparseStatus_t callCusparse(const Function &Called, std::span<Word> Words) {
  if (!cusparse())
    return HIPSPARSE_STATUS_NOT_INITIALIZED;
  void *Found = cusparse().find("cusparse" + std::string(Called.name()));
  if (!Found) {
    sayUnsupported(Called.Symbol);
    return HIPSPARSE_STATUS_NOT_SUPPORTED;
  }
  if (Called.TakesHandle) {
    const Handle &Owner = *toPointer<Handle>(Words.front());
    if (const hipsparseStatus_t Applied = applySettings(Owner, Called.Symbol))
      return Applied;
    Words.front() = toWord(Owner.Native);
  }
  // cuSPARSE has one algorithm for this, and its number is not the default's.
  if (Called.name().starts_with("Csr2cscEx2"))
    Words[Words.size() - 2] = 1;
  return callWith<hipsparseStatus_t>(Found, Words);
}

} // namespace hipshot::libraries::sparse
