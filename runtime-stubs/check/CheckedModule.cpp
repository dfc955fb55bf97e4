#include "check/CheckedModule.h"

#include "check/Regions.h"
#include "check/Reports.h"

#include <algorithm>

namespace hipshot::checker {

Status CheckedModule::create(std::span<char> Segment, void *Header,
                             std::unique_ptr<CheckedModule> &Result) {
  auto Holds = [&](const void *Start, __uint128_t Bytes) {
    const uint64_t Offset = static_cast<const char *>(Start) - Segment.data();
    return Offset <= Segment.size() && Bytes <= Segment.size() - Offset;
  };
  auto &Given = *static_cast<ModuleHeader *>(Header);
  if (Holds(Header, sizeof Given.Version) && Given.Version != ChecksVersion)
    return {Error::InvalidImage,
            "the program's checks are of format " +
                std::to_string(Given.Version) + " and this Hipshot reads " +
                std::to_string(ChecksVersion) + "; upgrade Hipshot"};
  std::optional<SiteTable> Table;
  if (Holds(Header, sizeof Given) && Holds(Given.Sites, Given.SitesSize))
    Table = decodeSiteTable({Given.Sites, Given.SitesSize});
  if (!Table || Given.VariableCount > Table->Objects.size() ||
      !Holds(Given.Variables, Given.VariableCount * sizeof(uint64_t)) ||
      !Holds(Given.Reported, Table->Sites.size() * sizeof(uint32_t)))
    return {Error::InvalidImage,
            "the table of the image's checks is damaged; rebuild the program"};
  request(Given.Kinds);
  Result = std::make_unique<CheckedModule>(Given, std::move(*Table));
  return {};
}

CheckedModule::CheckedModule(ModuleHeader &Header, SiteTable Given)
    : Header(Header), Table(std::move(Given)) {
  Header.Process = Started;
  for (auto Variable = Table.Objects.begin(); uint64_t Address : variables()) {
    addRegion(reinterpret_cast<void *>(Address), Variable->Size,
              {MemoryKind::Variable, Variable->Name, Variable->Place,
               Variable->Space == Object::Constant},
              /*IsFresh=*/false);
    ++Variable;
  }
  addReporter(Header, Table);
}

CheckedModule::~CheckedModule() {
  removeReporter(Header);
  for (auto Variable = Table.Objects.begin(); uint64_t Address : variables())
    if (Variable++->Size != 0)
      removeRegion(reinterpret_cast<void *>(Address));
}

const CheckedKernel *CheckedModule::findKernel(const std::string &Name) const {
  auto Found = std::ranges::find(Table.Kernels, Name, &CheckedKernel::Name);
  return Found == Table.Kernels.end() ? nullptr : &*Found;
}

} // namespace hipshot::checker
