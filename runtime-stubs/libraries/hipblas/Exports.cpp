// Defines every routine of Routines.def, with the type that hipBLAS's header
// gives it.
#include "libraries/hipblas/Handle.h"

using namespace hipshot::libraries;
using namespace hipshot::libraries::blas;

namespace {

template <class T> constexpr Pointee PointeeOf = {};
template <class T>
constexpr Pointee PointeeOf<T *> = {
    sizeof(std::conditional_t<std::is_void_v<T>, char, T>),
    !std::is_const_v<T>};
template <class T> constexpr Pointee PointeeOf<T **> = PointeeOf<T *>;
template <class T> constexpr Pointee PointeeOf<T *const *> = PointeeOf<T *>;

/// Routines of one type share this.
template <class... Types>
[[gnu::noinline]] hipblasStatus_t callTyped(Types... Arguments,
                                            const Routine &Called) {
  static constexpr Pointee Pointees[] = {PointeeOf<Types>...};
  const Word Words[] = {toWord(Arguments)...};
  return callRoutine(Called, Words, Pointees);
}

template <const Routine &Called, class... Types>
hipblasStatus_t entry(Types... Arguments) {
  return callTyped<Types...>(Arguments..., Called);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are hipBLAS's.

#define FAMILY(Name, Roles, ...)                                               \
  static constexpr Family Name##Family = {                                     \
      #Name, Roles, [](const Sizes &Size) {                                    \
        [[maybe_unused]] const auto &[M, N, K, Below, Above, PlainA, PlainB,   \
                                      Left] = Size;                            \
        return std::array<Word, 3>{__VA_ARGS__};                               \
      }};

#define EXPORT(Symbol, Name, Prefix)                                           \
  static constexpr Routine Symbol##Routine = {#Symbol, Name##Family, #Prefix}; \
  HIPSHOT_DEFINE_AS(Symbol, entry<Symbol##Routine>)

#define BATCHED_FORM(Name, Prefix, Suffix)                                     \
  EXPORT(hipblas##Prefix##Name##Batched##Suffix, Name, Prefix)
#define NARROW_FORMS(Name, Prefix, Suffix)                                     \
  EXPORT(hipblas##Prefix##Name##Suffix, Name, Prefix)                          \
  BATCHED_FORM(Name, Prefix, Suffix)                                           \
  EXPORT(hipblas##Prefix##Name##StridedBatched##Suffix, Name, Prefix)
#define FORMS(Name, Prefix, Suffix)                                            \
  NARROW_FORMS(Name, Prefix, Suffix) NARROW_FORMS(Name, Prefix, Suffix##_64)

#define REAL(Name, Prefix) FORMS(Name, Prefix, )
#define COMPLEX(Name, Prefix) FORMS(Name, Prefix, ) FORMS(Name, Prefix, _v2)
#define REALS(Name) REAL(Name, S) REAL(Name, D)
#define COMPLEXES(Name) COMPLEX(Name, C) COMPLEX(Name, Z)
#define ALL(Name) REALS(Name) COMPLEXES(Name)
#define MIXED(Name, Suffix) FORMS(Name, , Suffix) FORMS(Name, , Suffix##_v2)
#define SOLVER(Name, Forms)                                                    \
  Forms(Name, S, ) Forms(Name, D, ) Forms(Name, C, ) Forms(Name, Z, )          \
      Forms(Name, C, _v2) Forms(Name, Z, _v2)

#include "libraries/hipblas/Routines.def"

// NOLINTEND(readability-identifier-naming)
