#include "device/tables/Remarks.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace hipshot;

static constexpr char TablesPass[] = "hipshot-tables",
                      SpecializePass[] = "hipshot-specialize";

static std::string quotedName(const Function &Kernel) {
  const DISubprogram *Source = Kernel.getSubprogram();
  return "'" + (Source ? Source->getName().str() : demangle(Kernel.getName())) +
         "'";
}

/// The user's line, where I was inlined from the device library.
static DebugLoc userLocation(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc();
  while (Location && Location->getInlinedAt() &&
         (Location->getLine() == 0 ||
          Location->getFilename().contains("include/hip")))
    Location = Location->getInlinedAt();
  return Location;
}

template <class Remark>
static void emit(const Function &Kernel, StringRef Name,
                 const DiagnosticLocation &Location, const Twine &Message,
                 const char *Pass = TablesPass) {
  Remark Diagnostic(Pass, Name, Location, &Kernel.getEntryBlock());
  Diagnostic << Message.str();
  Kernel.getContext().diagnose(Diagnostic);
}

void hipshot::remarkTable(const Function &Kernel, const PointerLayout &Table) {
  DebugLoc Location;
  if (DISubprogram *Source = Kernel.getSubprogram())
    Location =
        DILocation::get(Kernel.getContext(), Table.Line, Table.Column, Source);
  emit<OptimizationRemark>(Kernel, "Table", Location,
                           "'" + Table.Name + "' is a table in kernel " +
                               quotedName(Kernel));
}

void hipshot::remarkNotTable(const Function &Kernel,
                             const PointerLayout &Pointer,
                             const Instruction &At, StringRef Reason) {
  emit<OptimizationRemarkMissed>(Kernel, "NotTable", userLocation(At),
                                 "'" + Pointer.Name +
                                     "' is not a table in kernel " +
                                     quotedName(Kernel) + ": " + Reason);
}

void hipshot::remarkObstacle(const Function &Kernel, const Instruction &At,
                             StringRef Reason) {
  emit<OptimizationRemarkMissed>(Kernel, "Obstacle", userLocation(At),
                                 "kernel " + quotedName(Kernel) +
                                     " has no tables: " + Reason);
}

void hipshot::remarkNeedless(const Function &Kernel, StringRef Reason) {
  emit<OptimizationRemarkAnalysis>(Kernel, "Needless", Kernel.getSubprogram(),
                                   "kernel " + quotedName(Kernel) +
                                       " needs no variant: " + Reason);
}

void hipshot::remarkSpecialised(const Function &Kernel, StringRef Assumed) {
  emit<OptimizationRemark>(Kernel, "Specialised", Kernel.getSubprogram(),
                           "kernel " + quotedName(Kernel) +
                               " is specialised for " + Assumed,
                           SpecializePass);
}

void hipshot::remarkNotSpecialised(const Function &Kernel, StringRef Reason) {
  emit<OptimizationRemarkMissed>(
      Kernel, "NotSpecialised", Kernel.getSubprogram(),
      "kernel " + quotedName(Kernel) + " is not specialised: " + Reason,
      SpecializePass);
}
