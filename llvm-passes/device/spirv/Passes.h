// The transformations of the SPIR-V pipeline, in the order they run. Each file
// states its rule at the top; Pipeline.cpp names them for opt.
#pragma once

#include "device/Target.h"

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Alignment.h"

namespace hipshot::spirv {

using hipshot::GlobalSpace, hipshot::SharedSpace;
/// LLVM's other address spaces on spirv64.
enum : unsigned { PrivateSpace = 0, ConstantSpace = 2, GenericSpace = 4 };

/// The attribute of a direct call that stands for an indirect one.
inline constexpr const char *DispatchedCall = "hipshot-dispatched";

// Recursive code calls these, until each kernel is given a stack.
/// The stack's lowest address, and that of the count of its bytes in use.
inline constexpr llvm::StringLiteral StackName = "__hipshot_stack",
                                     StackTopName = "__hipshot_stack_top";
/// Its size. The operand is the size of the frame that is about to be pushed.
inline constexpr llvm::StringLiteral StackBytesName = "__hipshot_stack_bytes";
inline constexpr llvm::StringLiteral StackOverflowName =
    "__hipshot_stack_overflow";
inline constexpr llvm::Align StackAlignment = llvm::Align::Constant<16>();

void internalizeFunctions(llvm::Module &M);
void dispatchIndirectCalls(llvm::Module &M);
void unrollWarpRecursion(llvm::Module &M);
void lowerRecursion(llvm::Module &M);
void inlineCalls(llvm::Module &M);
void pruneVariables(llvm::Module &M);

void answerSpaceTests(llvm::Function &F);
void dropHints(llvm::Function &F);
void splitArraysOfStructs(llvm::Function &F);
void cutSwitches(llvm::Module &M);
void foldBarriers(llvm::Module &M);
void removePoison(llvm::Function &F);
void expandConstants(llvm::Function &F);
void lowerAtomics(llvm::Function &F);
void lowerMemoryCalls(llvm::Function &F);
void splitComposites(llvm::Function &F);
void expandIntrinsics(llvm::Function &F);
void lowerHalves(llvm::Function &F);
void lowerAddresses(llvm::Function &F);
llvm::PreservedAnalyses lowerSwitches(llvm::Function &F,
                                      llvm::FunctionAnalysisManager &Analyses);
void growOddIntegers(llvm::Function &F);
void splitWideIntegers(llvm::Function &F);
void lowerBooleans(llvm::Function &F);
void normalizeControlFlow(llvm::Function &F);
void mergeCasts(llvm::Function &F);
void pinPointerTypes(llvm::Function &F);
void checkSubset(llvm::Function &F);

} // namespace hipshot::spirv
