// The cut-off, and the order in which numbers are paired, decide which number
// each draw gives. They are those of rocRAND.
#include "libraries/hiprand/Poisson.h"

#include <cmath>
#include <numeric>

namespace hipshot::libraries::rng {

static constexpr double Negligible = 1e-12;

static double probabilityOf(double Number, double Mean) {
  int Sign = 0;
  return std::exp(Number * std::log(Mean) - lgamma_r(Number + 1, &Sign) - Mean);
}

PoissonTables::PoissonTables(double Mean) : Least(unsigned(Mean)) {
  while (Least != 0 && probabilityOf(Least - 1, Mean) >= Negligible)
    --Least;
  std::vector<double> Left;
  for (double Number = Least; probabilityOf(Number, Mean) >= Negligible;
       ++Number)
    Left.push_back(probabilityOf(Number, Mean));
  const double Total = std::accumulate(Left.begin(), Left.end(), 0.0);
  for (double &Each : Left)
    Each /= Total;
  std::partial_sum(Left.begin(), Left.end(), std::back_inserter(Cumulative));

  const auto Count = unsigned(Left.size());
  const double Share = 1.0 / Count;
  Alias.resize(Count);
  Kept.resize(Count, 1);
  std::vector<unsigned> Poor, Rich;
  auto Sort = [&](unsigned Each) {
    (Left[Each] < Share ? Poor : Rich).push_back(Each);
  };
  for (unsigned Each = 0; Each != Count; ++Each)
    Sort(Each);
  while (!Poor.empty() && !Rich.empty()) {
    const unsigned Taker = Poor.back(), Giver = Rich.back();
    Poor.pop_back();
    Rich.pop_back();
    Kept[Taker] = Left[Taker] * Count;
    Alias[Taker] = Giver;
    Left[Giver] = Left[Giver] + Left[Taker] - Share;
    Sort(Giver);
  }
}

} // namespace hipshot::libraries::rng
