#include "api/Entry.h"
#include "memory/Freed.h"
#include "memory/Mappings.h"

using namespace hipshot;

/// Linux's default limit, which is also below the address of any variable.
static constexpr uintptr_t MostFiles = 1 << 20;

static Status findLocation(const hipMemLocation *Given, Device *&Result) {
  return require(Given && Given->type == hipMemLocationTypeDevice &&
                 findDevice(Given->id, Result).ok());
}

static Status findHome(const hipMemAllocationProp *Given, Device *&Result) {
  HIPSHOT_TRY(require(Given && Given->type == hipMemAllocationTypePinned));
  return findLocation(&Given->location, Result);
}

/// A whole API call that needs no device of its own, and whose Flags must be 0.
template <class Function>
static hipError_t withoutFlags(uint64_t Flags, Function Body) {
  return withCurrentDevice(
      [&](Device &) { return Flags ? Error::InvalidValue : Body(); });
}

hipError_t
hipMemGetAllocationGranularity(size_t *Bytes, const hipMemAllocationProp *Given,
                               hipMemAllocationGranularity_flags Option) {
  return withFound(findHome, Given, [&](Device &On) {
    HIPSHOT_TRY(require(Bytes && unsigned(Option) <=
                                     hipMemAllocationGranularityRecommended));
    return mappings::granularity(On, *Bytes);
  });
}

hipError_t hipMemAddressReserve(void **Base, size_t Bytes, size_t Alignment,
                                void *Wanted, unsigned long long Flags) {
  return withCurrentDevice([&](Device &On) {
    HIPSHOT_TRY(require(Base && Flags == 0));
    return mappings::reserve(On, Bytes, Alignment, Wanted, *Base);
  });
}

hipError_t hipMemAddressFree(void *Base, size_t Bytes) {
  return withoutFlags(0, [&] { return mappings::unreserve(Base, Bytes); });
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t *Result, size_t Bytes,
                        const hipMemAllocationProp *Given,
                        unsigned long long Flags) {
  return withFound(findHome, Given, [&](Device &On) -> Status {
    HIPSHOT_TRY(require(Result && Flags == 0));
    if (Given->requestedHandleType > hipMemHandleTypePosixFileDescriptor)
      return Error::NotSupported;
    mappings::Handle Made = nullptr;
    HIPSHOT_TRY(mappings::create(
        On, Bytes, Given->requestedHandleType != hipMemHandleTypeNone, Made));
    return store(Result, Made);
  });
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t Memory) {
  return withoutFlags(0, [&] { return mappings::release(Memory); });
}

hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t *Result,
                                        void *Address) {
  return withoutFlags(0, [&] {
    HIPSHOT_TRY(require(Result));
    mappings::Handle Mapped = nullptr;
    HIPSHOT_TRY(mappings::retain(Address, Mapped));
    return store(Result, Mapped);
  });
}

hipError_t hipMemGetAllocationPropertiesFromHandle(
    hipMemAllocationProp *Result, hipMemGenericAllocationHandle_t Memory) {
  return withoutFlags(0, [&] {
    Device *Owner = nullptr;
    bool Exportable = false;
    HIPSHOT_TRY(mappings::describe(Memory, Owner, Exportable));
    return store(Result, hipMemAllocationProp{
                             hipMemAllocationTypePinned,
                             Exportable ? hipMemHandleTypePosixFileDescriptor
                                        : hipMemHandleTypeNone,
                             {hipMemLocationTypeDevice, Owner->index()},
                             nullptr,
                             {}});
  });
}

hipError_t hipMemExportToShareableHandle(void *File,
                                         hipMemGenericAllocationHandle_t Memory,
                                         hipMemAllocationHandleType Type,
                                         unsigned long long Flags) {
  return withoutFlags(Flags, [&] {
    HIPSHOT_TRY(require(File && Type == hipMemHandleTypePosixFileDescriptor));
    return mappings::exportFile(Memory, *static_cast<int *>(File));
  });
}

hipError_t
hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *Result,
                                void *File, hipMemAllocationHandleType Type) {
  return withCurrentDevice([&](Device &On) -> Status {
    HIPSHOT_TRY(require(Result && File));
    if (Type != hipMemHandleTypePosixFileDescriptor)
      return Error::NotSupported;
    // Programs for HIP 6 pass the descriptor's address, and CUDA's its value.
    const auto Value = reinterpret_cast<uintptr_t>(File);
    const bool IsPointer = Value > MostFiles;
    HIPSHOT_TRY(require(!IsPointer || isReadable(File)));
    mappings::Handle Made = nullptr;
    HIPSHOT_TRY(mappings::importFile(
        On, IsPointer ? *static_cast<int *>(File) : int(Value), Made));
    return store(Result, Made);
  });
}

hipError_t hipMemMap(void *Base, size_t Bytes, size_t Offset,
                     hipMemGenericAllocationHandle_t Memory,
                     unsigned long long Flags) {
  return withoutFlags(Flags | Offset,
                      [&] { return mappings::map(Base, Bytes, Memory); });
}

hipError_t hipMemUnmap(void *Base, size_t Bytes) {
  return withoutFlags(0, [&] { return mappings::unmap(Base, Bytes); });
}

hipError_t hipMemSetAccess(void *Base, size_t Bytes,
                           const hipMemAccessDesc *Given, size_t Count) {
  return withoutFlags(0, [&]() -> Status {
    HIPSHOT_TRY(require(Given && Count != 0));
    std::vector<Device *> Named;
    for (const auto &[Location, Access] : std::span(Given, Count)) {
      HIPSHOT_TRY(findLocation(&Location, Named.emplace_back()));
      HIPSHOT_TRY(checkAccess(Access));
    }
    for (size_t Index = 0; Index != Count; ++Index)
      HIPSHOT_TRY(mappings::protect(Base, Bytes, *Named[Index],
                                    Protection(Given[Index].flags)));
    return {};
  });
}

hipError_t hipMemGetAccess(unsigned long long *Result,
                           const hipMemLocation *Location, void *Address) {
  return withFound(findLocation, Location, [&](Device &For) {
    Protection Access = Protection::None;
    HIPSHOT_TRY(mappings::protectionOf(Address, For, Access));
    return store(Result, Access);
  });
}
