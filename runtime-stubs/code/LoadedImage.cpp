#include "code/LoadedImage.h"

#include "check/Regions.h"
#include "memory/Checked.h"
#include "support/Demangle.h"

namespace hipshot {

static Allocation toAllocation(VariableLocation Where, Device &Owner) {
  return {.Base = static_cast<char *>(Where.Address),
          .Size = Where.Size,
          .Kind = MemoryKind::Variable,
          .Owner = &Owner};
}

LoadedImage::~LoadedImage() {
  for (const auto &[Name, Where] : Variables)
    if (Where.Size != 0)
      removeAllocation(toAllocation(Where, Owner));
  for (const auto &[Name, Block] : OwnManaged) {
    removeAllocation(Block);
    Owner.backend().release(MemoryKind::Managed, Block.Base).print();
  }
}

/// Follows the loading of a module, which may be the first with checks.
static void updateChecks(const Device &Owner) {
  if (checker::isOn())
    showAllocationsToChecks();
  else if (checker::requestedKinds())
    Status(Error::NotSupported,
           "kernels on " + Owner.info().Name +
               " are not checked; set HIPSHOT_BACKEND=opencl to run them on "
               "the CPU")
        .print();
}

Status LoadedImage::load(std::string_view Code, bool RequireFacts) {
  std::string Encoded = Owner.backend().extractFacts(Code);
  HasFacts = RequireFacts || !Encoded.empty();
  if (HasFacts) {
    std::string Problem;
    std::optional<ImageFacts> Decoded = decodeFacts(Encoded, Problem);
    if (!Decoded)
      return {Error::InvalidImage, Problem};
    Facts = std::move(*Decoded);
  }
  HIPSHOT_TRY(Owner.backend().loadModule(Code, Facts, Module));
  updateChecks(Owner);
  for (const KernelFacts &Kernel : Facts.Kernels) {
    FactsByName.emplace(Kernel.Name, &Kernel);
    // A module registers no kernels, but a profile must list them all.
    findRecorder(Kernel.Name, Kernel.LayoutHash);
  }
  for (const VariableFacts &Variable : Facts.Variables) {
    Status Added = addVariable(Variable.Name, Variable.Size);
    if (Added.code() == Error::NotFound)
      return {Error::InvalidImage, "the device code lacks its variable " +
                                       demangle(Variable.Name) +
                                       "; rebuild the program"};
    HIPSHOT_TRY(Added);
  }
  return {};
}

Status LoadedImage::addVariable(const std::string &Name, size_t Size) {
  VariableLocation Where{nullptr, Size};
  HIPSHOT_TRY(Module->findVariable(Name, Where.Address, Where.Size));
  if (Where.Size != 0)
    addAllocation(toAllocation(Where, Owner));
  Variables[Name] = Where;
  return {};
}

Status LoadedImage::findVariable(const std::string &Name,
                                 VariableLocation &Result) {
  if (auto Found = OwnManaged.find(Name); Found != OwnManaged.end()) {
    Result = {Found->second.Base, Found->second.Size};
    return {};
  }
  if (!Variables.contains(Name) && (HasFacts || !addVariable(Name, 0).ok()))
    return Error::NotFound;
  Result = Variables[Name];
  return {};
}

Status LoadedImage::bindManaged(const std::string &Name, void *Storage) {
  if (checker::isOn())
    checker::nameRegion(Storage, demangle(Name));
  VariableLocation Pointer;
  // The compiler drops a variable that device code does not use.
  if (!findVariable(Name, Pointer).ok())
    return {};
  return copyNow({Pointer.Address, &Storage, sizeof Storage});
}

Status LoadedImage::allocateManaged() {
  // Clang keeps the initial value in NAME.managed, which the passes respell.
  constexpr std::string_view Suffix = "_2Emanaged";
  for (const auto &[Holder, Size] : Facts.Variables) {
    if (!Holder.ends_with(Suffix))
      continue;
    std::string Name = Holder.substr(0, Holder.size() - Suffix.size());
    void *Storage = nullptr;
    HIPSHOT_TRY(
        Owner.backend().allocate(MemoryKind::Managed, Size, 0, Storage));
    Status Bound = bindManaged(Name, Storage);
    Allocation &Block = OwnManaged[Name] = toAllocation({Storage, Size}, Owner);
    Block.HostBase = Block.Base;
    addAllocation(Block);
    HIPSHOT_TRY(Bound);
    HIPSHOT_TRY(copyNow({Storage, Variables[Holder].Address, Size}));
  }
  return {};
}

Status LoadedImage::copyNow(const Copy &Work) {
  std::unique_ptr<BackendStream> Queue;
  HIPSHOT_TRY(Owner.backend().createStream(StreamKind::NonBlocking, 0, Queue));
  HIPSHOT_TRY(Queue->copy(Work));
  return Queue->synchronize();
}

Status LoadedImage::findKernel(const std::string &Name, LoadedKernel *&Result) {
  if (auto Found = Kernels.find(Name); Found != Kernels.end()) {
    Result = Found->second.get();
    return {};
  }
  if (!HasFacts && !FactsByName.contains(Name)) {
    KernelFacts &Assumed = AssumedFacts.emplace_back();
    Assumed.Name = Name;
    Assumed.NoVariantReason = "another compiler built the image";
    FactsByName.emplace(Assumed.Name, &Assumed);
  }
  auto Found = FactsByName.find(Name);
  if (Found == FactsByName.end())
    return Error::NotFound;

  const KernelFacts &Known = *Found->second;
  std::vector<void *> Addresses;
  Addresses.reserve(Known.Variables.size());
  for (const VariableUse &Use : Known.Variables)
    Addresses.push_back(Variables[Facts.Variables[Use.Variable].Name].Address);
  auto Added = std::make_unique<LoadedKernel>(Owner, Known, HasFacts,
                                              std::move(Addresses));
  HIPSHOT_TRY(Added->findEntries(*Module));
  if (HasFacts)
    Added->recordLaunches();
  Result = Added.get();
  Kernels.emplace(Name, std::move(Added));
  return {};
}

} // namespace hipshot
