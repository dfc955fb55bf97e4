// The walk shared by the passes that replace values of an illegal type with
// one or more parts of simpler types.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace hipshot::spirv {

/// Handles phis and selects itself. An instruction that rewrite() declines
/// stays, between a join and a split, for a later pass or for the checker.
class TypeRewriter {
public:
  explicit TypeRewriter(llvm::Function &F)
      : B(F.getContext()), Layout(F.getDataLayout()), F(F) {}
  virtual ~TypeRewriter() = default;

  void run();

protected:
  using Parts = llvm::SmallVector<llvm::Value *, 4>;

  virtual bool isIllegal(llvm::Type *T) const = 0;
  /// Must fold when V is a constant.
  virtual Parts split(llvm::Value *V) = 0;
  virtual llvm::Value *join(llvm::ArrayRef<llvm::Value *> Pieces,
                            llvm::Type *T) = 0;
  /// The parts of I's result, computed from the parts of its operands.
  virtual std::optional<Parts> rewrite(llvm::Instruction &I) = 0;

  /// A value of a legal type is its own only part.
  Parts partsOf(llvm::Value *V);

  /// One piece of an access, Offset bytes in.
  llvm::Value *loadAt(llvm::LoadInst &Whole, llvm::Type *T, uint64_t Offset);
  void storeAt(llvm::StoreInst &Whole, llvm::Value *V, uint64_t Offset);

  llvm::IRBuilder<> B;
  const llvm::DataLayout &Layout;

private:
  void visit(llvm::Instruction &I);
  std::optional<Parts> rewriteChoice(llvm::Instruction &I);
  void keep(llvm::Instruction &I);
  llvm::Value *addressAt(llvm::Value *Base, uint64_t Offset);

  llvm::Function &F;
  llvm::DenseMap<llvm::Value *, Parts> Known;
  llvm::SmallVector<llvm::Instruction *> Replaced;
};

} // namespace hipshot::spirv
