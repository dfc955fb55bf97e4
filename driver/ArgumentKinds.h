// What the spelling of a file name or an option tells.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace hipshot::driver {

/// As -x spells it. Empty for a file that goes to the linker.
llvm::StringRef languageOf(llvm::StringRef Path, llvm::StringRef CxxLanguage);

/// These are linked even after -x, which Makefiles leave in force over them.
bool isObjectOrLibrary(llvm::StringRef Path);

/// These transform the host's object, or write files that are named for it.
bool isInstrumentation(llvm::StringRef Word);

/// Instrumentation, and code generation that no device supports.
bool isHostOnly(llvm::StringRef Word);

} // namespace hipshot::driver
