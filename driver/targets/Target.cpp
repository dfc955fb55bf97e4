#include "targets/Target.h"

#include "Installation.h"
#include "Options.h"
#include "support/Failure.h"
#include "targets/Replacement.h"

#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <algorithm>

using namespace llvm;

namespace hipshot::driver {
namespace {

constexpr StringLiteral Spirv = "spirv64";

/// The best known come first, and so win a tie between suggestions.
SmallVector<StringRef> knownProcessors() {
  SmallVector<StringRef> Names = {Spirv, "gfx950", "sm_90"};
  using clang::OffloadArch;
  for (int Id = int(OffloadArch::SM_50); Id < int(OffloadArch::Generic); ++Id)
    if (StringRef Name = OffloadArchToString(OffloadArch(Id));
        Name.starts_with("sm_") || Name.starts_with("gfx"))
      Names.push_back(Name);
  return Names;
}

[[noreturn]] void failWithSuggestion(StringRef Name) {
  auto Distance = [&](StringRef Known) {
    bool Shuffled = std::ranges::is_permutation(Name, Known);
    return Shuffled ? 0 : Name.edit_distance_insensitive(Known);
  };
  StringRef Nearest = std::ranges::min(knownProcessors(), {}, Distance);
  if (Distance(Nearest) <= 3)
    fail("unknown target '" + Name + "'; did you mean '" + Nearest + "'?");
  fail("unknown target '" + Name +
       "'; name spirv64, an AMD processor such as gfx950, or an NVIDIA one "
       "such as sm_90");
}

} // namespace

Flags detectTargets() {
  Flags Names;
  // Asking the vendors' drivers is slow, so first see whether one is loaded.
  if (sys::fs::exists("/dev/kfd") || sys::fs::exists("/dev/nvidiactl") ||
      sys::fs::exists("/dev/dxg")) {
    std::string Listing = captureOutput(
        {require(prefix() + "/bin/hipshot-info"), "--architectures"});
    for (StringRef Line : split(Listing, '\n'))
      if (StringRef Name = Line.split(':').first;
          Name != Spirv && is_contained(knownProcessors(), Name) &&
          !is_contained(Names, Name))
        Names.push_back(Name.str());
  }
  return Names.empty() ? Flags{Spirv.str()} : Names;
}

std::unique_ptr<Target> createTarget(StringRef Name, const Options &Opts) {
  StringRef Processor = Name.split(':').first;
  if (!is_contained(knownProcessors(), Processor))
    failWithSuggestion(Processor);
  if (Processor.starts_with("gfx"))
    return createAmdgpuTarget(Name, Opts);
  if (Processor != Name)
    fail("'" + Name + "': only AMD targets take features");
  return Name == Spirv ? createSpirvTarget(Opts)
                       : createNvptxTarget(Name, Opts);
}

Targets selectTargets(const Options &Opts) {
  Targets Selected;
  const bool NeedsSpirv = Opts.Checking.areNamed();
  for (const std::string &Name :
       NeedsSpirv &&Opts.TargetNames.empty() && Opts.Replacements.empty()
           ? Flags{Spirv.str()}
           : replaceAmdProcessors(Opts.TargetNames, Opts.Replacements)) {
    std::unique_ptr<Target> New = createTarget(Name, Opts);
    if (none_of(Selected, [&](auto &T) { return T->name() == New->name(); }))
      Selected.push_back(std::move(New));
  }
  if (NeedsSpirv && none_of(Selected, std::mem_fn(&Target::canBeChecked)))
    fail("-fhipshot-check checks kernels on the CPU, and no target of this "
         "build runs there; add --offload-arch=spirv64");
  return Selected;
}

} // namespace hipshot::driver
