#include "support/Failure.h"

#include "llvm/Support/WithColor.h"

#include <cstdlib>

void hipshot::driver::failAt(const llvm::Twine &Where,
                             const llvm::Twine &Message) {
  llvm::WithColor::error(llvm::errs(), Where.str()) << Message << '\n';
  std::exit(EXIT_FAILURE);
}
