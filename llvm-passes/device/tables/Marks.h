// Tells the optimiser and the back end which loads of a variant read tables.
#pragma once

#include "abi/ImageFacts.h"
#include "device/effects/PointerTrace.h"

namespace llvm {
class LoadInst;
} // namespace llvm

namespace hipshot {

/// The plain loads that can read nothing but the given pointers' memory.
llvm::SmallVector<llvm::LoadInst *>
findTableLoads(const PointerTrace &Trace, const llvm::SmallBitVector &Tables);

/// Marks table parameters noalias and readonly. Marks table loads invariant,
/// and apart from every write, which also covers tables inside structs.
void markTables(const PointerTrace &Variant,
                const llvm::SmallBitVector &Tables);

/// A read, inside a loop, at a fixed offset from a table that the host passed.
struct DescriptorRead {
  llvm::LoadInst *Load;
  llvm::Value *Base;
  uint64_t Offset;
};

llvm::SmallVector<DescriptorRead>
findDescriptorReads(const PointerTrace &Trace,
                    const llvm::SmallBitVector &Tables,
                    llvm::FunctionAnalysisManager &Analyses);

/// Marks the tables of such reads dereferenceable, so that even conditional
/// reads can leave the loop, and adds to Facts what the guard must then check.
void markDescriptors(const PointerTrace &Variant,
                     const llvm::SmallBitVector &Tables, VariantFacts &Facts,
                     llvm::FunctionAnalysisManager &Analyses);

} // namespace hipshot
