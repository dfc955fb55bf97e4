// Lays out a kernel's arguments as the members of a struct, in order.
#pragma once

#include "KernelLayout.h"

#include <optional>

namespace clang {
class CXXRecordDecl;
class FunctionDecl;
class ParmVarDecl;
} // namespace clang

namespace hipshot {

/// Reports an error at the parameter, and returns nothing, if no block can
/// carry the arguments.
std::optional<KernelLayout> layOutArguments(const clang::FunctionDecl &Kernel);

std::string parameterName(const clang::ParmVarDecl &Parameter);
/// The name of each member; for a lambda, of what the member captures.
llvm::SmallVector<llvm::StringRef>
memberNames(const clang::CXXRecordDecl &Record);

} // namespace hipshot
