#include "backends/opencl/Module.h"

#include "abi/ImageFacts.h"
#include "abi/SpirvModule.h"
#include "backends/opencl/Function.h"
#include "backends/opencl/Stack.h"
#include "backends/opencl/pocl/Anchors.h"
#include "backends/opencl/pocl/Cache.h"

#include <algorithm>
#include <cstring>

namespace hipshot::opencl {

static Status damagedImage() {
  return {Error::InvalidImage, "the SPIR-V image is damaged or was not made by "
                               "Hipshot; rebuild it with hipshot"};
}

static Status noRoomFor(const char *What) {
  return {Error::OutOfMemory, std::string("there is no memory for ") + What +
                                  "; free some, or make that smaller"};
}

Module::~Module() {
  if (Allocation)
    Owner.Storage->release(Allocation);
}

Status Module::createSegment(const ImageFacts &Facts) {
  std::optional<SpirvSegment> Layout = decodeSpirvSegment(Facts.TargetData);
  if (!Layout)
    return damagedImage();
  size_t Room = Layout->Size + Layout->Alignment;
  if (Room <= Owner.Info.GlobalBytes)
    Allocation = Owner.Storage->allocate(MemoryKind::Managed, Room);
  if (!Allocation)
    return noRoomFor("the program's device variables");
  void *Aligned = Allocation;
  Segment = static_cast<char *>(
      std::align(Layout->Alignment, Layout->Size, Aligned, Room));

  std::fill(std::ranges::copy(Layout->Contents, Segment).out,
            Segment + Layout->Size, 0);
  for (uint64_t Offset : Layout->Relocations) {
    uintptr_t Address = 0;
    std::memcpy(&Address, Segment + Offset, sizeof Address);
    Address += reinterpret_cast<uintptr_t>(Segment);
    std::memcpy(Segment + Offset, &Address, sizeof Address);
  }
  Symbols = std::move(Layout->Symbols);
  std::ranges::sort(Symbols, {}, &SpirvSegment::Symbol::Name);
  return {};
}

Status Module::findVariable(const std::string &Name, void *&Address,
                            size_t &Size) {
  auto Found =
      std::ranges::lower_bound(Symbols, Name, {}, &SpirvSegment::Symbol::Name);
  if (Found == Symbols.end() || Found->Name != Name)
    // A variable that has a size is one that the facts promised.
    return Size != 0 ? damagedImage() : Error::NotFound;
  Address = Segment + Found->Offset;
  Size = Found->Size;
  return {};
}

Status Module::linkServices() {
  auto Link = [&](const char *Name, const char *What, auto Create) -> Status {
    void *Slot = nullptr;
    size_t Size = 0;
    if (!findVariable(Name, Slot, Size).ok())
      return {};
    void *Service = (Owner.Support.*Create)();
    if (!Service)
      return noRoomFor(What);
    std::memcpy(Slot, &Service, std::min(Size, sizeof Service));
    return {};
  };
  HIPSHOT_TRY(Link(ReportsSymbol, "the printf buffer", &Services::reports));
  return Link(HeapSymbol, "the device heap", &Services::heap);
}

static std::string readBuildLog(cl_program Program, cl_device_id Id) {
  std::string Log = queryText([&](size_t Size, void *Buffer, size_t *Needed) {
    api(Id).clGetProgramBuildInfo(Program, Id, CL_PROGRAM_BUILD_LOG, Size,
                                  Buffer, Needed);
  });
  // The cause comes last, after any remarks.
  constexpr size_t MostCharacters = 300;
  Log.resize(Log.find_last_not_of(" \n") + 1);
  Log.erase(0, Log.size() - std::min(Log.size(), MostCharacters));
  std::ranges::replace(Log, '\n', ' ');
  return Log;
}

Status Module::build() {
  if (!Program)
    HIPSHOT_TRY(linkServices());
  std::vector<uint32_t> Code = splitSpirvImage(Image).Code;
  size_t Stack = Owner.Support.limit(Limit::StackSize);
  bool HasStacks = sizeStacks(Code, Stack);
  cl_device_id Id = Owner.Id;
  if (isPocl(Id))
    Code = pocl::anchorPrivateVariables(Code);
  cl_int Result = CL_SUCCESS;
  ProgramRef Created(api(Id).clCreateProgramWithIL(
      Owner.Context, Code.data(), std::span(Code).size_bytes(), &Result));
  // Intel's driver has no atomics on generic pointers in the default language.
  std::string Options = "-cl-std=CL3.0";
  if (property<cl_device_fp_config>(Id, CL_DEVICE_SINGLE_FP_CONFIG) &
      CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
    Options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (Created)
    Result = api(Id).clBuildProgram(Created.get(), 1, &Id, Options.c_str(),
                                    nullptr, nullptr);
  if (Result != CL_SUCCESS && isPocl(Id))
    if (auto Problem = pocl::findCacheProblem())
      return {Error::InvalidImage, *Problem};
  if (Result != CL_SUCCESS)
    return {Error::InvalidImage,
            Owner.Info.Driver + " could not build the program's kernels (" +
                (Created ? readBuildLog(Created.get(), Id) + ", " : "") +
                "error " + std::to_string(Result) +
                "); check the driver's installation, or choose another with "
                "HIPSHOT_OPENCL_DRIVER"};
  Program = std::move(Created);
  StackLimit = HasStacks ? std::optional(Stack) : std::nullopt;
  return {};
}

Status Module::createKernel(const std::string &Name, BuiltKernel &Result) {
  std::lock_guard Lock(Mutex);
  if (!Program || Owner.Support.stackDiffersFrom(StackLimit))
    HIPSHOT_TRY(build());
  cl_int Code = CL_SUCCESS;
  KernelRef Kernel(
      api(Owner.Id).clCreateKernel(Program.get(), Name.c_str(), &Code));
  HIPSHOT_TRY(check(Code, "find a kernel"));
  HIPSHOT_TRY(check(Owner.Storage->expose(Kernel.get()), "prepare a kernel"));
  Result = {std::move(Kernel), StackLimit};
  return {};
}

Status Module::findFunction(const std::string &Name, const KernelFacts &Facts,
                            std::unique_ptr<BackendFunction> &Result) {
  std::optional<SpirvKernel> Layout = decodeSpirvKernel(Facts.TargetData);
  auto Variant = std::ranges::find(Facts.Variants, Name, &VariantFacts::Name);
  size_t Entry =
      Name == Facts.Name ? 0 : 1 + (Variant - Facts.Variants.begin());
  if (!Layout || Entry >= Layout->Entries.size())
    return damagedImage();
  BuiltKernel Kernel;
  HIPSHOT_TRY(createKernel(Name, Kernel));
  Result = std::make_unique<Function>(
      Owner, std::move(Kernel), std::move(Layout->Entries[Entry]), Segment,
      [this, Name](BuiltKernel &Again) { return createKernel(Name, Again); });
  return {};
}

} // namespace hipshot::opencl
