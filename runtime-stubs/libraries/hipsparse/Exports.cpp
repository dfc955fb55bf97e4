// Defines every function of Functions.def, with the type that hipSPARSE's
// header gives it.
#include "libraries/hipsparse/Handle.h"

using namespace hipshot::libraries;
using namespace hipshot::libraries::sparse;

template <const Function &Called, class... Types>
static hipsparseStatus_t entry(Types... Arguments) {
  Word Words[] = {toWord(Arguments)...};
  return callFunction(Called, Words);
}

// NOLINTBEGIN(readability-identifier-naming): the names are hipSPARSE's.

#define EXPORT(Symbol, TakesHandle)                                            \
  static constexpr Function Symbol##Function = {#Symbol, TakesHandle};         \
  HIPSHOT_DEFINE_AS(Symbol, entry<Symbol##Function>)
#define DESCRIBES(Name) EXPORT(hipsparse##Name, false)
#define WORK(Name) EXPORT(hipsparse##Name, true)
#define TYPED(Name) WORK(S##Name) WORK(D##Name) WORK(C##Name) WORK(Z##Name)
#include "libraries/hipsparse/Functions.def"

// NOLINTEND(readability-identifier-naming)
