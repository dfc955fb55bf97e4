#pragma once

#include "llvm/Transforms/Utils/Cloning.h"

namespace hipshot {

/// Adds copies of Blocks to their function, and returns them in the same order.
/// They refer to each other, and Copies maps each original to its copy.
inline llvm::SmallVector<llvm::BasicBlock *>
copyBlocks(llvm::ArrayRef<llvm::BasicBlock *> Blocks,
           llvm::ValueToValueMapTy &Copies, const llvm::Twine &Suffix = "") {
  llvm::SmallVector<llvm::BasicBlock *> Made;
  for (llvm::BasicBlock *Block : Blocks) {
    Made.push_back(
        llvm::CloneBasicBlock(Block, Copies, Suffix, Block->getParent()));
    Copies[Block] = Made.back();
  }
  llvm::remapInstructionsInBlocks(Made, Copies);
  return Made;
}

} // namespace hipshot
