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

static hipsparseStatus_t callOnStream(void *Found, const char *Symbol,
                                      const Handle &Owner,
                                      std::span<Word> Words) {
  static void *const SetStream = cusparse().find("cusparseSetStream"),
                     *const SetMode = cusparse().find("cusparseSetPointerMode");
  Words.front() = toWord(Owner.Native);
  auto Queue = [&](void *Stream) {
    int Status = call(SetStream, Owner.Native, Stream);
    if (Status == 0)
      Status = call(SetMode, Owner.Native, Owner.Scalars);
    return hipsparseStatus_t(Status ? Status : callWith(Found, Words));
  };
  return queueNatively(Owner.Stream, Symbol, HIPSPARSE_STATUS_EXECUTION_FAILED,
                       Queue);
}

hipsparseStatus_t callCusparse(const Function &Called, std::span<Word> Words) {
  if (!cusparse())
    return HIPSPARSE_STATUS_NOT_INITIALIZED;
  void *Found = cusparse().find("cusparse" + std::string(Called.name()));
  if (!Found) {
    sayUnsupported(Called.Symbol);
    return HIPSPARSE_STATUS_NOT_SUPPORTED;
  }
  // cuSPARSE has one algorithm for this, and its number is not the default's.
  if (Called.name().starts_with("Csr2cscEx2"))
    Words[Words.size() - 2] = 1;
  // These two write only the low half of hipSPARSE's size_t.
  if (Words.back() != 0 && (Called.name().ends_with("csr2gebsr_bufferSize") ||
                            Called.name().ends_with("gebsr2gebsc_bufferSize")))
    *toPointer<size_t>(Words.back()) = 0;
  if (!Called.TakesHandle)
    return callWith<hipsparseStatus_t>(Found, Words);
  Handle &Owner = *toPointer<Handle>(Words.front());
  const hipsparseStatus_t Status =
      callOnStream(Found, Called.Symbol, Owner, Words);
  // On AMD the elements come out in order, and programs rely on that.
  if (Status == HIPSPARSE_STATUS_SUCCESS &&
      Called.name() == "DenseToSparse_convert")
    return sortElements(Owner, hipsparseSpMatDescr_t(toPointer(Words[2])));
  return Status;
}

} // namespace hipshot::libraries::sparse
