// Keeps with each kernel what its launch sites and the profile say of its
// launches. A profile lists every kernel of the programs that wrote it, so one
// that lacks a kernel is stale. It still serves the others.

#include "KernelLayout.h"
#include "SymbolNames.h"
#include "abi/Profile.h"
#include "device/Target.h"
#include "device/specialize/Expected.h"
#include "device/specialize/Passes.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace hipshot;

static void warnOfProfile(Module &M, StringRef Path, const Twine &Problem) {
  M.getContext().diagnose(DiagnosticInfoGeneric(
      "the profile '" + Path + "' " + Problem +
          "; record it by running the program with HIPSHOT_PROFILE",
      DS_Warning));
}

static std::optional<Profile> readProfile(Module &M, StringRef Path) {
  auto Text = MemoryBuffer::getFile(Path);
  if (!Text) {
    warnOfProfile(M, Path, "cannot be read: " + Text.getError().message());
    return std::nullopt;
  }
  Profile Kernels;
  ProfileFault Fault = parseProfile((*Text)->getBuffer(), Kernels);
  if (Fault == ProfileFault::None)
    return Kernels;
  warnOfProfile(M, Path, Twine(describe(Fault)) + ", and is ignored");
  return std::nullopt;
}

/// Returns whether the profile knows the kernel.
static bool applyProfile(Function &Kernel, const Profile &Kernels) {
  KernelLayout Layout = getLayout(Kernel);
  auto Found =
      Kernels.find({portableSymbolName(Kernel.getName()), Layout.Hash});
  if (Found == Kernels.end())
    return false;
  const auto &[Launches, TablesRefused] = Found->second;
  if (any_of(Launches, [&](const LaunchPattern &Seen) {
        return Seen.Bytes.size() != Layout.blockSize();
      }))
    return false;
  ExpectedLaunches Expected = takeExpected(Kernel);
  Expected.Profiled = Launches;
  Expected.TablesRefused = TablesRefused;
  attachExpected(Kernel, encodeExpected(Expected));
  return true;
}

PreservedAnalyses hipshot::expectLaunches(Module &M, StringRef ProfilePath) {
  for (const auto &[Kernel, Encoded] : takeAnnotations(M, ExpectedTag))
    attachExpected(*Kernel, Encoded);

  SmallVector<Function *> Kernels = generalKernels(M);
  if (ProfilePath.empty() || Kernels.empty())
    return PreservedAnalyses::none();
  if (std::optional<Profile> Recorded = readProfile(M, ProfilePath)) {
    erase_if(Kernels, [&](Function *Kernel) {
      return !hasLayout(*Kernel) || applyProfile(*Kernel, *Recorded);
    });
    if (!Kernels.empty())
      warnOfProfile(M, ProfilePath,
                    "is stale: '" + demangle(Kernels.front()->getName()) +
                        "' is new or has other arguments" +
                        (Kernels.size() == 1
                             ? ""
                             : ", as are " + utostr(Kernels.size() - 1) +
                                   " more of this file's kernels"));
  }
  return PreservedAnalyses::none();
}
