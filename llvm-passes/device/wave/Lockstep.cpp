// On AMD's GPUs a wave runs in lockstep: its lanes see each other's accesses to
// shared memory in program order, and meet again after every branch and loop.
// This pass gives other targets the same, where a program could tell.
//
// It runs before the optimiser, which knows of one thread only and would move
// the accesses. It studies a flattened copy of each kernel, and the copy takes
// the kernel's place only if something had to be added to it.

#include "Passes.h"
#include "device/Target.h"
#include "device/effects/TraceAnalysis.h"
#include "device/wave/Exchanges.h"
#include "device/wave/Flatten.h"
#include "device/wave/LaneValues.h"
#include "device/wave/NarrowKernels.h"
#include "device/wave/NarrowLoops.h"
#include "device/wave/Stalls.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Debug.h"

using namespace llvm;
using namespace hipshot;
using namespace hipshot::wave;

#define DEBUG_TYPE "hipshot-lockstep"

STATISTIC(NumStudied, "Number of functions studied");
STATISTIC(NumReplaced, "Number of functions brought into lockstep");
STATISTIC(NumMeetings, "Number of meetings between accesses");

static cl::opt<bool> NoMeetings(
    "hipshot-debug-no-meetings", cl::Hidden,
    cl::desc("Do not order a wave's accesses, which gives wrong results"));
static cl::opt<bool> NoReconvergence(
    "hipshot-debug-no-reconvergence", cl::Hidden,
    cl::desc("Do not bring lanes together again, which gives wrong results"));

/// Marks a function that is done, for the device link runs this pass again.
static constexpr StringLiteral DoneAttribute = "hipshot-lockstep";
/// How often calls that are given shared memory are inlined in turn.
static constexpr unsigned MaxRounds = 8;

bool wave::reconverges() { return !NoReconvergence; }

Role wave::roleOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call ? findTarget(*I.getModule())->Waves->RoleOf(*Call) : Role();
}

static void replaceBody(Function &F, Function &Copy) {
  for (BasicBlock &Block : F)
    Block.dropAllReferences();
  F.erase(F.begin(), F.end());
  F.splice(F.end(), &Copy);
  for (auto [From, To] : zip_equal(Copy.args(), F.args()))
    From.replaceAllUsesWith(&To);
  F.setSubprogram(Copy.getSubprogram());
  Copy.setSubprogram(nullptr);
  F.setConvergent();
  F.removeFnAttr(Attribute::Memory);
  F.removeFnAttr(Attribute::NoSync);
  F.addFnAttr(DoneAttribute);
}

static void warnOfSize(Function &F) {
  F.getContext().diagnose(DiagnosticInfoGeneric(
      "'" + demangle(F.getName()) +
          "' is too large to inline, so its lanes do not run in lockstep; they "
          "must not pass each other values through shared memory",
      DS_Warning));
}

namespace {

/// What its callers mean for a function that could not be inlined.
struct Context {
  bool IsGivenShared = false;
  bool MustNotWait = false;

  bool operator==(const Context &) const = default;
};

class Lockstep {
public:
  Lockstep(Module &M, FunctionAnalysisManager &Analyses)
      : M(M), Analyses(Analyses), Functions(M, Analyses) {}

  bool run();

private:
  void study(Function &F, Context Given);
  Function &flatten(Function &F, Context Given);
  void noteCalls(Function &Copy, const SharedPointers &Shared, Plan &Wanted);

  Module &M;
  FunctionAnalysisManager &Analyses;
  Flattener Functions;
  DenseMap<Function *, Context> Contexts;
  SmallVector<Function *> Pending;
  MapVector<Function *, Function *> Replacements;
};

} // namespace

Function &Lockstep::flatten(Function &F, Context Given) {
  Function &Copy = Functions.copy(F);
  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    SharedPointers Shared(Copy, Functions, Given.IsGivenShared);
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(Copy))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Functions.traitsOf(*Call) == 0 && Shared.reach(*Call))
        Calls.push_back(Call);
    if (!Functions.inlineCalls(Copy, Calls))
      break;
  }
  Functions.normalizeLoops(Copy);
  return Copy;
}

/// A callee that remains is studied by itself, and is entered together.
void Lockstep::noteCalls(Function &Copy, const SharedPointers &Shared,
                         Plan &Wanted) {
  for (Instruction &I : instructions(Copy)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    if (Functions.traitsOf(*Call) & VotesOrShuffles)
      Wanted.Meetings.insert(Call);
    for (Function *Callee : Functions.calleesOf(*Call)) {
      auto [Entry, IsNew] = Contexts.try_emplace(Callee);
      Context Before = Entry->second;
      Entry->second.IsGivenShared |= Shared.reach(*Call);
      Entry->second.MustNotWait |= Wanted.NoWaiting.contains(Call);
      if (!IsNew && Entry->second == Before)
        continue;
      if (!Functions.isTooLargeForMeetings(*Callee))
        Pending.push_back(Callee);
      else if (Entry->second.IsGivenShared ||
               (Functions.traitsOf(*Callee) & NamesShared))
        warnOfSize(*Callee);
    }
  }
}

void Lockstep::study(Function &F, Context Given) {
  if (F.hasFnAttribute(DoneAttribute) ||
      !(Given.IsGivenShared ||
        (Functions.traitsOf(F) &
         (NamesShared | VotesOrShuffles | UsesVolatile))))
    return;
  LLVM_DEBUG(dbgs() << "studying " << F.getName() << '\n');
  ++NumStudied;
  Function &Copy = flatten(F, Given);
  SharedPointers Shared(Copy, Functions, Given.IsGivenShared);
  splitSharedCopies(Copy, Shared);
  DenseSet<const Value *> Divergent = findDivergent(Copy, Loads::Agree);
  auto Diverges = [&](const Instruction &I) { return Divergent.contains(&I); };
  Branches Flow(Copy, Diverges);

  Plan Wanted;
  findStalls(Copy, Flow, Functions, Analyses, Wanted);
  if (Given.MustNotWait)
    Wanted.NoWaiting.insert_range(make_pointer_range(instructions(Copy)));
  noteCalls(Copy, Shared, Wanted);
  SmallVector<Access, 0> Accesses = findAccesses(Copy, Shared, Functions);
  IndexForms Forms(Copy, Flow, Divergent);
  Overlaps Pairs(Accesses, Forms);
  Plan InAnyCase = Wanted;
  if (!NoMeetings)
    planMeetings(Accesses, Flow, Pairs, Wanted);
  if (findTarget(M)->Waves->InlinesMeetings
          ? copyNarrowLoops(Copy, Flow, Divergent, Accesses, Functions, Wanted)
          : copyNarrowKernel(Copy, Flow, Divergent, Forms, Accesses, InAnyCase,
                             Wanted)) {
    Analyses.invalidate(Copy, PreservedAnalyses::none());
    Divergent = findDivergent(Copy, Loads::Agree);
    Flow = Branches(Copy, Diverges);
  }
  NumMeetings += Wanted.Meetings.size();

  Replacements.erase(&F);
  if (findTarget(M)->Waves->Apply(Copy, Flow, Wanted))
    Replacements[&F] = &Copy;
}

bool Lockstep::run() {
  for (Function *Kernel : generalKernels(M))
    study(*Kernel, {});
  while (!Pending.empty()) {
    Function *Callee = Pending.pop_back_val();
    study(*Callee, Contexts[Callee]);
  }
  for (auto [F, Copy] : Replacements) {
    ++NumReplaced;
    Analyses.clear(*F, F->getName());
    Analyses.clear(*Copy, Copy->getName());
    replaceBody(*F, *Copy);
    assert(!verifyFunction(*F, &errs()) && "lockstep left invalid code");
  }
  return !Replacements.empty();
}

bool hipshot::keepWavesInLockstep(Module &M, ModuleAnalysisManager &Analyses) {
  return findTarget(M)->Waves &&
         Lockstep(M, functionAnalyses(M, Analyses)).run();
}

#undef DEBUG_TYPE
