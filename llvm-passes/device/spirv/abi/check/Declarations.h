// A variable's name and line in the source, for reports.
#pragma once

#include "abi/SiteTable.h"

#include "llvm/IR/Module.h"

namespace hipshot::spirv {

/// Moves them from M's debug information to the variables themselves, and
/// leaves only the lines of that information.
void keepDeclarations(llvm::Module &M);

/// Sets Result's name, and its place if Object is a variable that has one.
void readDeclaration(const llvm::Value &Object, checker::Object &Result);

} // namespace hipshot::spirv
