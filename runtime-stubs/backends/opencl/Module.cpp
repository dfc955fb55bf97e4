#include "backends/opencl/Module.h"

#include "abi/ImageFacts.h"
#include "abi/SpirvModule.h"
#include "backends/opencl/Faults.h"
#include "backends/opencl/Function.h"
#include "backends/opencl/Stack.h"
#include "support/Demangle.h"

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
  Checks.reset();
  if (Allocation)
    Owner.Storage->release(Allocation);
}

Status Module::createSegment(const ImageFacts &Facts) {
  std::optional<SpirvSegment> Layout = decodeSpirvSegment(Facts.TargetData);
  if (!Layout)
    return damagedImage();
  size_t Room = Layout->Size + Layout->Alignment;
  if (Room <= Owner.Info.GlobalBytes)
    Allocation = Owner.Storage->allocateOwn(Owner.Access.kernelKind(), Room);
  if (!Allocation)
    return noRoomFor("the program's device variables");
  void *Aligned = Allocation;
  Segment = static_cast<char *>(
      std::align(Layout->Alignment, Layout->Size, Aligned, Room));

  std::string &Contents = Layout->Contents;
  for (uint64_t Offset : Layout->Relocations) {
    uintptr_t Address = 0;
    std::memcpy(&Address, &Contents[Offset], sizeof Address);
    Address += reinterpret_cast<uintptr_t>(Segment);
    std::memcpy(&Contents[Offset], &Address, sizeof Address);
  }
  HIPSHOT_TRY(Owner.Access.copy(Segment, Contents.data(), Contents.size()));
  HIPSHOT_TRY(Owner.Access.clear(Segment + Contents.size(),
                                 Layout->Size - Contents.size()));
  Symbols = std::move(Layout->Symbols);
  std::ranges::sort(Symbols, {}, &SpirvSegment::Symbol::Name);
  return linkChecks(Layout->Size);
}

Status Module::linkChecks(size_t SegmentSize) {
  void *Header = nullptr;
  size_t Size = 0;
  if (!findVariable(checker::ChecksSymbol, Header, Size).ok())
    return {};
  if (!runsChecks(Owner.Id))
    return {Error::NotSupported,
            "kernels built with -fhipshot-check or -fsanitize=address run only "
            "on PoCL, and this device is " +
                Owner.Info.Name +
                "; name PoCL in HIPSHOT_OPENCL_DRIVER, or build with "
                "-fno-hipshot-check"};
  return checker::CheckedModule::create({Segment, SegmentSize}, Header, Checks);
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
    return Owner.Access.copy(Slot, static_cast<void *>(&Service),
                             std::min(Size, sizeof Service));
  };
  HIPSHOT_TRY(Link(ReportsSymbol, "the printf buffer", &Services::reports));
  return Link(HeapSymbol, "the device heap", &Services::heap);
}

Status Module::createKernel(const KernelEntries &Kernel, size_t Entry,
                            BuiltKernel &Result) {
  std::lock_guard Lock(Mutex);
  if (!Built)
    HIPSHOT_TRY(linkServices());
  if (!Built || Owner.Support.stackDiffersFrom(StackLimit)) {
    std::vector<uint32_t> Code = splitSpirvImage(Image).Code;
    size_t Stack = Owner.Support.limit(Limit::StackSize);
    StackLimit = sizeStacks(Code, Stack) ? std::optional(Stack) : std::nullopt;
    Built.emplace(Owner.Context, Owner.Id, std::move(Code));
  }
  cl_program Program = nullptr;
  HIPSHOT_TRY(Built->find(Kernel, Program));
  const std::string &Name = Kernel.Names[Entry];
  cl_int Code = CL_SUCCESS;
  KernelRef Handle(api(Program).clCreateKernel(Program, Name.c_str(), &Code));
  HIPSHOT_TRY(check(Code, "find a kernel"));
  void *Slot = nullptr;
  size_t Size = 0;
  Result = {.Handle = std::move(Handle),
            .StackLimit = StackLimit,
            .MayReport = findVariable(ReportsSymbol, Slot, Size).ok(),
            .TakesBlockInMemory = Built->Code.takesBlockInMemory(Name)};
  return {};
}

Status Module::findFunction(const std::string &Name, const KernelFacts &Facts,
                            std::unique_ptr<BackendFunction> &Result) {
  std::optional<SpirvKernel> Layout = decodeSpirvKernel(Facts.TargetData);
  KernelEntries Kernel{demangle(Facts.Name, Facts.Arguments.size()),
                       {Facts.Name}};
  for (const VariantFacts &Variant : Facts.Variants)
    Kernel.Names.push_back(Variant.Name);
  size_t Entry = std::ranges::find(Kernel.Names, Name) - Kernel.Names.begin();
  if (!Layout || Entry >= std::min(Layout->Entries.size(), Kernel.Names.size()))
    return damagedImage();
  Function::Builder Build = [this, Kernel, Entry](BuiltKernel &Made) {
    return createKernel(Kernel, Entry, Made);
  };
  BuiltKernel First;
  HIPSHOT_TRY(Build(First));
  watchForFaults(Owner.Context, Owner.Id, Owner.Support, Name, Kernel.Title);
  Result = std::make_unique<Function>(
      Owner, std::move(First), std::move(Layout->Entries[Entry]), Segment,
      std::move(Build), Facts, Checks ? Checks->findKernel(Name) : nullptr);
  return {};
}

} // namespace hipshot::opencl
