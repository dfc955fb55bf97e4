#pragma once

#include <cstdint>
#include <map>

namespace hipshot {

/// Maps disjoint address ranges to numbers.
class RangeMap {
public:
  void clear() { Pieces.clear(); }

  void erase(uintptr_t Begin, uintptr_t End) { cutOut(Begin, End); }

  void assign(uintptr_t Begin, uintptr_t End, uint32_t Number) {
    if (Begin < End)
      Pieces.emplace_hint(cutOut(Begin, End), End, Piece{Begin, Number});
  }

  /// Whether every address in the range maps to a number that Accepts.
  template <class Predicate>
  bool allOf(uintptr_t Begin, uintptr_t End, Predicate Accepts) const {
    for (auto It = Pieces.upper_bound(Begin); Begin < End; Begin = It++->first)
      if (It == Pieces.end() || It->second.Begin > Begin ||
          !Accepts(It->second.Number))
        return false;
    return true;
  }

private:
  struct Piece {
    uintptr_t Begin;
    uint32_t Number;
  };
  using PiecesByEnd = std::map<uintptr_t, Piece>;

  /// Unmaps the range, and returns the first piece after it.
  PiecesByEnd::iterator cutOut(uintptr_t Begin, uintptr_t End) {
    auto It = Pieces.upper_bound(Begin);
    if (Begin == End || It == Pieces.end())
      return It;
    if (It->second.Begin < Begin)
      Pieces.emplace_hint(It, Begin, It->second);
    while (It != Pieces.end() && It->first <= End)
      It = Pieces.erase(It);
    if (It != Pieces.end() && It->second.Begin < End)
      It->second.Begin = End;
    return It;
  }

  PiecesByEnd Pieces;
};

} // namespace hipshot
