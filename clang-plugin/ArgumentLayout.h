// Lays out a kernel's arguments as the members of a struct, in order.
#pragma once

#include "KernelLayout.h"

#include <optional>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace hipshot {

/// Reports an error at the parameter, and returns nothing, if no block can
/// carry the arguments.
std::optional<KernelLayout> layOutArguments(const clang::FunctionDecl &Kernel);

} // namespace hipshot
