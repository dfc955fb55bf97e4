// Stands in for <new> on a machine that lacks it. Clang's wrapper of that
// header defines the operators.
#pragma once

namespace std {
struct nothrow_t {};
constexpr nothrow_t nothrow{};
} // namespace std
