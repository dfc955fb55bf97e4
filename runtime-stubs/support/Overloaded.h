#pragma once

namespace hipshot {

/// A visitor made of one lambda for each alternative. With no generic lambda
/// among them, a new alternative is a compile error wherever it is not handled.
template <class... Cases> struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace hipshot
