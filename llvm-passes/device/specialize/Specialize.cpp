// Gives a kernel further entry points, each compiled for the launches that are
// expected of it: their shape, their constant arguments and their pointers'
// alignment. Each is a copy of the table variant, if there is one, and assumes
// what that does too. The runtime checks all of it at each launch.

#include "abi/Profile.h"
#include "device/ModuleFacts.h"
#include "device/Target.h"
#include "device/effects/TraceAnalysis.h"
#include "device/specialize/Assumptions.h"
#include "device/specialize/Fold.h"
#include "device/specialize/Passes.h"
#include "device/specialize/Unrolling.h"
#include "device/tables/Remarks.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-specialize"

STATISTIC(NumSpecialized, "Number of specialised variants created");

/// A kernel with more kinds of launch site gets one variant for all of them.
static constexpr size_t MaxSiteVariants = 2;
/// In instructions. A launch site does not say that a kernel matters, so a
/// large one is not worth compiling once more.
static constexpr unsigned MaxSizeForSites = 4000, MaxSizeForProfile = 40000;
/// No device runs a larger block, and a back end may refuse to hear of one.
static constexpr uint64_t MaxThreadsInBlock = 1024;

namespace {

class Specializer {
public:
  Specializer(Module &M, KernelFacts &Facts, ExpectedLaunches Expected,
              FunctionAnalysisManager &Analyses, FunctionPassManager &Simplify)
      : General(*M.getFunction(Facts.Name)), Facts(Facts),
        Expected(std::move(Expected)), Analyses(Analyses), Simplify(Simplify) {
    if (!Facts.Variants.empty())
      Tables = Facts.Variants.back();
  }

  void run();

private:
  Function &base(bool WithTables) const {
    return WithTables && !Tables.Name.empty()
               ? *General.getParent()->getFunction(Tables.Name)
               : General;
  }
  bool isPossible(const LaunchPattern &Pattern) const;
  void mergeSites();
  void add(const LaunchPattern &Pattern, bool IsProfiled, bool WithTables);
  void addProfiled(const LaunchPattern &Run);
  void addFromProfile();

  Function &General;
  KernelFacts &Facts;
  ExpectedLaunches Expected;
  FunctionAnalysisManager &Analyses;
  FunctionPassManager &Simplify;
  /// With no name if there is no table variant.
  VariantFacts Tables;
  /// The variants so far, and whether each has tables.
  SmallVector<std::pair<Assumptions, bool>, 0> Made;
  StringRef WhyNone = "it would gain too little";
};

} // namespace

bool Specializer::isPossible(const LaunchPattern &Pattern) const {
  uint64_t Threads = 1;
  for (uint32_t Extent : Pattern.Block)
    Threads = SaturatingMultiply<uint64_t>(Threads, std::max(Extent, 1U));
  return Pattern.Bytes.size() == Facts.BlockSize &&
         Threads <= MaxThreadsInBlock &&
         (Facts.MaxBlockThreads == 0 || Threads <= Facts.MaxBlockThreads);
}

void Specializer::add(const LaunchPattern &Pattern, bool IsProfiled,
                      bool WithTables) {
  Function &Base = base(WithTables);
  WithTables = &Base != &General;
  if (Base.getInstructionCount() >
      (IsProfiled ? MaxSizeForProfile : MaxSizeForSites)) {
    WhyNone = "it is too large to compile again";
    return;
  }
  std::optional<Assumptions> Chosen =
      chooseAssumptions(Base, Pattern, IsProfiled, Expected.Names, Analyses);
  if (!Chosen || any_of(Made, [&](const auto &Earlier) {
        return Earlier.second <= WithTables &&
               Earlier.first.covers(Chosen->Guard);
      }))
    return;

  ValueToValueMapTy Unused;
  Function &Variant = *CloneFunction(&Base, Unused);
  LoopHeaders Counted = findCountedLoops(Variant, Analyses);
  Analyses.invalidate(Variant, PreservedAnalyses::none());
  if (!foldLaunch(Variant, Chosen->toPattern(Facts.BlockSize), Analyses)) {
    WhyNone = "its constants would make a shift, a division or a conversion "
              "undefined";
    Analyses.clear(Variant, Variant.getName());
    Variant.eraseFromParent();
    return;
  }
  ++NumSpecialized;
  Variant.setName(Base.getName() + "__launch" + Twine(Made.size() + 1));
  Variant.addFnAttr(VariantAttribute);
  if (Chosen->OnlyAligned)
    Variant.addFnAttr(OnlyAlignedAttribute);
  if (IsProfiled)
    Variant.addFnAttr(ProfiledAttribute);
  limitUnrolling(Variant, Counted, Analyses);
  Analyses.invalidate(Variant, PreservedAnalyses::none());
  Simplify.run(Variant, Analyses);

  VariantFacts Added = WithTables ? Tables : VariantFacts();
  Added.Name = Variant.getName();
  Added.Launch = Chosen->Guard;
  Added.Description = Chosen->Description;
  Facts.Variants.insert(Facts.Variants.begin() + Made.size(), Added);
  Made.emplace_back(std::move(*Chosen), WithTables);
}

/// Leaves the sites that differ in something that matters, those that assume
/// most first. If they are too many, it leaves what they have in common.
void Specializer::mergeSites() {
  if (Expected.Sites.size() < 2 ||
      base(true).getInstructionCount() > MaxSizeForSites)
    return;
  SmallVector<LaunchFacts> Guards;
  std::vector<LaunchPattern> Kept;
  LaunchPattern Common = Expected.Sites.front();
  for (const LaunchPattern &Site : Expected.Sites) {
    Common.intersect(Site);
    std::optional<Assumptions> Chosen =
        chooseAssumptions(base(true), Site, /*IsProfiled=*/false, {}, Analyses);
    if (!Chosen || is_contained(Guards, Chosen->Guard))
      continue;
    bool IsNarrower = !Guards.empty() &&
                      Assumptions{Guards.front(), ""}.covers(Chosen->Guard);
    Kept.insert(IsNarrower ? Kept.begin() : Kept.end(), Site);
    Guards.push_back(Chosen->Guard);
  }
  Expected.Sites =
      Kept.size() <= MaxSiteVariants ? Kept : std::vector{std::move(Common)};
}

void Specializer::addProfiled(const LaunchPattern &Run) {
  // Several sites may each fix what the run as a whole saw change.
  if (Expected.Sites.size() > 1)
    for (const LaunchPattern &Site : Expected.Sites)
      if (auto Both = Run.combinedWith(Site); Both && isPossible(*Both))
        add(*Both, /*IsProfiled=*/true, /*WithTables=*/true);
  add(Run, /*IsProfiled=*/true, /*WithTables=*/true);
  if (Expected.TablesRefused)
    add(Run, /*IsProfiled=*/true, /*WithTables=*/false);
}

/// Serves each shape that was seen, and then any other with what they share.
void Specializer::addFromProfile() {
  LaunchPattern Common = Expected.Profiled.front();
  for (const LaunchPattern &Shape : Expected.Profiled) {
    Common.intersect(Shape);
    if (Expected.Profiled.size() > 1 &&
        Made.size() < KernelProfile::MaxShapes &&
        (Made.size() + 2) * General.getInstructionCount() <= MaxSizeForProfile)
      addProfiled(Shape);
  }
  addProfiled(Common);
}

void Specializer::run() {
  for (auto *Patterns : {&Expected.Sites, &Expected.Profiled})
    erase_if(*Patterns, [&](auto &Each) { return !isPossible(Each); });
  if (Expected.Sites.empty() && Expected.Profiled.empty()) {
    remarkNotSpecialised(General, "nothing is known of its launches");
    return;
  }
  mergeSites();
  if (!Expected.Profiled.empty())
    addFromProfile();
  for (const LaunchPattern &Site : Expected.Sites)
    add(Site, /*IsProfiled=*/false, /*WithTables=*/true);
  if (Made.empty())
    remarkNotSpecialised(General, WhyNone);
}

PreservedAnalyses hipshot::specializeKernels(Module &M,
                                             ModuleAnalysisManager &Analyses,
                                             FunctionPassManager *Simplify) {
  ImageFacts Facts = readFacts(M);
  for (KernelFacts &Kernel : Facts.Kernels) {
    Function &General = *M.getFunction(Kernel.Name);
    ExpectedLaunches Expected = takeExpected(General);
    for (const VariantFacts &Variant : Kernel.Variants)
      takeExpected(*M.getFunction(Variant.Name));
    if (Simplify && !General.hasOptNone())
      Specializer(M, Kernel, std::move(Expected), functionAnalyses(M, Analyses),
                  *Simplify)
          .run();
  }
  writeFacts(M, Facts);
  return preserveOnlyTraces();
}

#undef DEBUG_TYPE
