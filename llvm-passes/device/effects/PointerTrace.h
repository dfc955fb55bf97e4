// Traces every pointer in a kernel and its callees back to where it came from.
// The result holds at all program points and for all call sites at once.
#pragma once

#include "KernelLayout.h"
#include "device/effects/PrivateMemory.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class CallBase;
class Constant;
class GetElementPtrInst;
class Instruction;
class Type;
} // namespace llvm

namespace hipshot {

/// Passes get these from PointerTraceAnalysis.
class PointerTrace {
public:
  PointerTrace(llvm::Function &Kernel, llvm::FunctionAnalysisManager &Analyses);

  /// Valid if no write goes through an unknown pointer, for such a write could
  /// replace a pointer that is kept in private memory.
  Origins originsOf(llvm::Value *Pointer) const;

  llvm::Function &kernel() const { return *Functions.front(); }
  const KernelLayout &layout() const { return Layout; }
  /// The kernel, then its callees.
  llvm::ArrayRef<llvm::Function *> functions() const {
    return Functions.getArrayRef();
  }

private:
  void bindKernelParameters();
  void visit(llvm::Instruction &I);
  void visitCall(llvm::CallBase &Call);
  void bindParameters(llvm::CallBase &Call);
  Origins load(llvm::Value *Address, llvm::Type *Loaded);
  void store(llvm::Value *Address, llvm::Value *Stored);
  Offsets distanceOf(llvm::GetElementPtrInst &Step);
  void flow(llvm::Value *Into, const Origins &From);

  llvm::FunctionAnalysisManager &Analyses;
  KernelLayout Layout;
  llvm::SetVector<llvm::Function *> Functions;
  /// A function stands for what it returns.
  llvm::DenseMap<llvm::Value *, Origins> Values;
  PrivateMemory Memory;
  bool Grew = false;
};

} // namespace hipshot
