// Reaching __device__, __constant__ and __managed__ variables from the host.
#include "api/Describe.h"
#include "code/Registry.h"

using namespace hipshot;

static Status findBytes(Device &On, const void *Symbol, size_t Offset,
                        size_t Bytes, void *&Result) {
  VariableLocation Variable;
  HIPSHOT_TRY(findVariable(On, Symbol, Variable));
  if (Offset > Variable.Size || Bytes > Variable.Size - Offset)
    return {Error::InvalidValue,
            "a copy runs past the end of a device variable of " +
                std::to_string(Variable.Size) +
                " bytes; check its size and offset"};
  Result = static_cast<char *>(Variable.Address) + Offset;
  return {};
}

static Status checkDirection(hipMemcpyKind Kind, hipMemcpyKind Reversed) {
  if (Kind == hipMemcpyHostToHost || Kind == Reversed)
    return {toError(hipErrorInvalidMemcpyDirection),
            "a copy treats a device variable as host memory; check its "
            "hipMemcpyKind"};
  return {};
}

Status hipshot::describeCopyToSymbol(Device &On, const void *Symbol,
                                     const void *From, size_t Bytes,
                                     size_t Offset, hipMemcpyKind Kind,
                                     Copy &Result) {
  HIPSHOT_TRY(checkDirection(Kind, hipMemcpyDeviceToHost));
  void *To = nullptr;
  HIPSHOT_TRY(findBytes(On, Symbol, Offset, Bytes, To));
  Result = {To, From, Bytes};
  return checkCopy(On, Result, Kind);
}

Status hipshot::describeCopyFromSymbol(Device &On, void *To, const void *Symbol,
                                       size_t Bytes, size_t Offset,
                                       hipMemcpyKind Kind, Copy &Result) {
  HIPSHOT_TRY(checkDirection(Kind, hipMemcpyHostToDevice));
  void *From = nullptr;
  HIPSHOT_TRY(findBytes(On, Symbol, Offset, Bytes, From));
  Result = {To, From, Bytes};
  return checkCopy(On, Result, Kind);
}

static hipError_t copyToSymbol(const void *Symbol, const void *From,
                               size_t Bytes, size_t Offset, hipMemcpyKind Kind,
                               hipStream_t Handle, Completion Mode) {
  return withStream(Handle, [&](Stream &On) {
    Copy Work;
    HIPSHOT_TRY(describeCopyToSymbol(On.device(), Symbol, From, Bytes, Offset,
                                     Kind, Work));
    return runCopy(On, Work, Mode);
  });
}

static hipError_t copyFromSymbol(void *To, const void *Symbol, size_t Bytes,
                                 size_t Offset, hipMemcpyKind Kind,
                                 hipStream_t Handle, Completion Mode) {
  return withStream(Handle, [&](Stream &On) {
    Copy Work;
    HIPSHOT_TRY(describeCopyFromSymbol(On.device(), To, Symbol, Bytes, Offset,
                                       Kind, Work));
    return runCopy(On, Work, Mode);
  });
}

hipError_t hipGetSymbolAddress(void **Ptr, const void *Symbol) {
  return withCurrentDevice([&](Device &On) {
    VariableLocation Variable;
    HIPSHOT_TRY(findVariable(On, Symbol, Variable));
    return store(Ptr, Variable.Address);
  });
}

hipError_t hipGetSymbolSize(size_t *Bytes, const void *Symbol) {
  return withCurrentDevice([&](Device &On) {
    VariableLocation Variable;
    HIPSHOT_TRY(findVariable(On, Symbol, Variable));
    return store(Bytes, Variable.Size);
  });
}

hipError_t hipMemcpyToSymbol(const void *Symbol, const void *From, size_t Bytes,
                             size_t Offset, hipMemcpyKind Kind) {
  return copyToSymbol(Symbol, From, Bytes, Offset, Kind, nullptr,
                      Completion::Blocking);
}

hipError_t hipMemcpyToSymbolAsync(const void *Symbol, const void *From,
                                  size_t Bytes, size_t Offset,
                                  hipMemcpyKind Kind, hipStream_t Handle) {
  return copyToSymbol(Symbol, From, Bytes, Offset, Kind, Handle,
                      Completion::Asynchronous);
}

hipError_t hipMemcpyFromSymbol(void *To, const void *Symbol, size_t Bytes,
                               size_t Offset, hipMemcpyKind Kind) {
  return copyFromSymbol(To, Symbol, Bytes, Offset, Kind, nullptr,
                        Completion::Blocking);
}

hipError_t hipMemcpyFromSymbolAsync(void *To, const void *Symbol, size_t Bytes,
                                    size_t Offset, hipMemcpyKind Kind,
                                    hipStream_t Handle) {
  return copyFromSymbol(To, Symbol, Bytes, Offset, Kind, Handle,
                        Completion::Asynchronous);
}
