// What the runtime is told about a kernel, which decides how it may be moved.
#include "Passes.h"
#include "device/ModuleFacts.h"
#include "device/effects/TraceAnalysis.h"
#include "device/nvptx/Passes.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/SourceMgr.h"

#include <gtest/gtest.h>

using namespace hipshot;
using namespace llvm;

/// The facts of an sm_90 kernel with this body and these parameters.
static KernelFacts describe(const std::string &Body,
                            const std::string &Parameters = "ptr %a, ptr %b") {
  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(
      R"(target triple = "nvptx64-nvidia-cuda"
         @counter = internal addrspace(1) global i32 0
         @constant = addrspace(4) externally_initialized constant i32 0
         define ptx_kernel void @kernel()" +
          Parameters + R"() "target-cpu"="sm_90" {)" + Body + "\nret void }",
      Error, Context);
  if (!M) {
    ADD_FAILURE() << Error.getMessage().str();
    return {};
  }
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  PassBuilder Builder;
  Modules.registerPass([] { return PointerTraceAnalysis(); });
  Builder.registerModuleAnalyses(Modules);
  Builder.registerFunctionAnalyses(Functions);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  adoptHostLayout(*M, Modules);
  recordFacts(*M, Modules);
  nvptx::insertEntryWaits(*M, Modules);
  return readFacts(*M).Kernels.at(0);
}

static const std::string Copy = "%v = load i32, ptr %a\nstore i32 %v, ptr %b";

TEST(Facts, APlainKernelHasOnlyKnownEffects) {
  KernelFacts Facts = describe(Copy);
  EXPECT_EQ(Facts.Pointers,
            (std::vector<PointerFacts>{{0, true, false}, {8, false, true}}));
  EXPECT_FALSE(Facts.UnknownReads || Facts.UnknownWrites || Facts.Observable ||
               Facts.Signals || Facts.NonCoherentLoads);
  EXPECT_TRUE(Facts.LoopFree && Facts.WaitsAtEntry);
}

TEST(Facts, AStaticVariableIsListed) {
  EXPECT_EQ(describe("store i32 1, ptr addrspace(1) @counter").Variables,
            (std::vector<VariableUse>{{1, false, true}}));
}

TEST(Facts, ALoadedPointerIsUnknown) {
  KernelFacts Reads = describe("%p = load ptr, ptr %a\n%v = load i32, ptr %p");
  EXPECT_TRUE(Reads.UnknownReads && !Reads.UnknownWrites);
  EXPECT_TRUE(
      describe("%p = load ptr, ptr %a\nstore i32 0, ptr %p").UnknownWrites);
}

TEST(Facts, AnAtomicWriteSignals) {
  EXPECT_TRUE(describe("%v = atomicrmw xchg ptr %a, i32 1 monotonic").Signals);
}

TEST(Facts, TrapsFencesAndVolatileWritesAreObservable) {
  for (const char *Body : {"call void @llvm.trap()", "fence release",
                           "store volatile i32 1, ptr %a"})
    EXPECT_TRUE(describe(Body).Observable) << Body;
}

TEST(Facts, LoadsThatMayPassTheEntryWaitAreReported) {
  EXPECT_TRUE(
      describe(Copy, "ptr noalias readonly %a, ptr %b").NonCoherentLoads);
  EXPECT_TRUE(
      describe("%v = load i32, ptr %a, !invariant.load !{}").NonCoherentLoads);
  EXPECT_TRUE(
      describe("%v = load i32, ptr addrspace(4) @constant").NonCoherentLoads);
}
