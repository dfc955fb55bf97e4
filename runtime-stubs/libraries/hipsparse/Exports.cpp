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

/// Where the device has no such descriptor, the property has its default.
template <const Function &Called, class Property>
static Property property(hipsparseMatDescr_t Described) {
  Word Words[] = {toWord(Described)};
  return Described ? Property(callFunction(Called, Words)) : Property();
}

/// Some take numbers that are no words.
template <const Function &Called, class... Types>
static hipsparseStatus_t onAmd(Types... Arguments) {
  return callOr(HIPSPARSE_STATUS_NOT_SUPPORTED, findInRocm(Called.Symbol),
                Arguments...);
}

// NOLINTBEGIN(readability-identifier-naming): the names are hipSPARSE's.

#define EXPORT(Symbol, Template, TakesHandle)                                  \
  static constexpr Function Symbol##Function = {#Symbol, TakesHandle};         \
  HIPSHOT_DEFINE_AS(Symbol, Template<Symbol##Function>)
#define DESCRIBES(Name) EXPORT(hipsparse##Name, entry, false)
#define WORK(Name) EXPORT(hipsparse##Name, entry, true)
#define TYPED(Name) WORK(S##Name) WORK(D##Name) WORK(C##Name) WORK(Z##Name)
#define PROPERTY(Name) EXPORT(hipsparse##Name, property, false)
#define ON_AMD(Name) EXPORT(hipsparse##Name, onAmd, false)
#define TYPED_ON_AMD(Name)                                                     \
  ON_AMD(S##Name) ON_AMD(D##Name) ON_AMD(C##Name) ON_AMD(Z##Name)
#include "libraries/hipsparse/Functions.def"

// NOLINTEND(readability-identifier-naming)
