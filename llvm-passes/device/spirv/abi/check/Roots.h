// Finds what each of a function's pointers was computed from, so that an access
// is checked against the object that it was meant for, wherever it lands.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace hipshot::spirv {

/// A variable, an alloca or a by-value parameter.
bool isKnownObject(const llvm::Value &V);

llvm::Value *addressOf(llvm::IRBuilderBase &Builder, llvm::Value *Pointer);

/// A known object, or a pointer that came from an argument, from memory or from
/// an integer, or a choice among several of these.
llvm::Value *rootOf(llvm::Value *Pointer);

/// In bytes. It takes no address where the way from Object has no choices.
llvm::Value *offsetFrom(llvm::IRBuilderBase &Builder, llvm::Value *Object,
                        llvm::Value *Pointer);

/// The allocas and shared variables of F that may be reached by a pointer whose
/// root is not the object itself.
llvm::SmallVector<llvm::Value *> findEscapedObjects(llvm::Function &F);

/// Computes the addresses of roots, each once, where it becomes known.
class RootAddresses {
public:
  /// Those of arguments and constants go before Start.
  explicit RootAddresses(llvm::Instruction &Start) : Start(Start) {}

  llvm::Instruction *of(llvm::Value *Root);

private:
  llvm::Instruction &Start;
  llvm::DenseMap<llvm::Value *, llvm::Instruction *> Known;
};

} // namespace hipshot::spirv
