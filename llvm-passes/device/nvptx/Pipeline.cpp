#include "Schedule.h"
#include "device/nvptx/Passes.h"
#include "device/nvptx/Target.h"

void hipshot::nvptx::schedulePasses(Schedule &Passes) {
  using enum Stage;
  using enum Scope;
  Passes.add<"hipshot-pair-atomics">(Start, DeviceUnit, revealPairAtomics);
  Passes.add<"hipshot-spill-constants">(Start, DeviceProgram, spillConstants);
  Passes.add<"hipshot-variable-alignment">(Start, DeviceProgram,
                                           limitVariableAlignment);
  Passes.add<"hipshot-fold-math">(BeforeInlining, DeviceUnit, foldMath);
  Passes.add<"hipshot-dot-products">(BeforeInlining, DeviceUnit,
                                     findDotProducts);
  Passes.add<"hipshot-unroll-fully">(Simplified, DeviceUnit, unrollFully);
  Passes.add<"hipshot-unroll-partly">(Simplified, DeviceUnit, unrollPartly);
  Passes.add<"hipshot-widen-copies">(Optimized, DeviceProgram, widenCopies);
  Passes.add<"hipshot-packed-bytes">(Optimized, DeviceProgram,
                                     packByteArithmetic);
  Passes.add<"hipshot-amd-assembly">(Last, DeviceProgram, removeAmdAssembly);
  Passes.add<"hipshot-split-loads">(Last, DeviceProgram, splitGenericLoads);
  Passes.add<"hipshot-spill-shared">(Last, DeviceProgram, spillShared);
  Passes.add<"hipshot-flatten-switches">(Last, DeviceProgram, flattenSwitches);
  Passes.add<"hipshot-branch-around">(Last, DeviceProgram,
                                      branchAroundSlowMath);
  Passes.add<"hipshot-sink-work">(Last, DeviceProgram, sinkWork);
  Passes.add<"hipshot-match-extensions">(Last, DeviceProgram, matchExtensions);
  Passes.add<"hipshot-entry-wait">(Last, DeviceProgram, insertEntryWaits);
  Passes.add<"hipshot-lower-pair-atomics">(Last, DeviceProgram,
                                           lowerPairAtomics);
  Passes.add<"hipshot-orderings">(Last, DeviceProgram, spellOutOrderings);
  Passes.add<"hipshot-argument-addresses">(Last, DeviceProgram,
                                           revealArgumentAddresses);
  Passes.add<"hipshot-declare-variables">(Last, DeviceProgram,
                                          declareVariables);
}
