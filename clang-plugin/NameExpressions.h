// hiprtc ends a source with the function __hipshot_name_expressions, which has
// a block for each expression that binds a reference to it.
#pragma once

#include "KernelNames.h"

#include <vector>

namespace clang {
class ASTContext;
} // namespace clang

namespace hipshot {

/// The symbol in the image for each. Reports those that have none.
std::vector<std::string> lowerNameExpressions(clang::ASTContext &Context,
                                              const KernelNames &Names);

} // namespace hipshot
