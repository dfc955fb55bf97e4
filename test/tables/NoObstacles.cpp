// A planted fault. Preloaded into the compiler, it makes the passes overlook
// writes that they cannot trace.
#include "device/effects/Effects.h"

#include <dlfcn.h>

using namespace hipshot;

KernelEffects hipshot::findEffects(const PointerTrace &Trace,
                                   llvm::FunctionAnalysisManager &Analyses) {
  Dl_info Self;
  dladdr(reinterpret_cast<void *>(findEffects), &Self);
  auto *Real = reinterpret_cast<decltype(findEffects) *>(
      dlsym(RTLD_NEXT, Self.dli_sname));
  KernelEffects Effects = Real(Trace, Analyses);
  Effects.Obstructed.reset();
  return Effects;
}
