// The tables from which rocRAND's device functions draw a Poisson number.
#pragma once

#include <rocrand/rocrand_discrete_types.h>

#include <vector>

namespace hipshot::libraries::rng {

struct PoissonTables {
  /// Mean is above 0.
  explicit PoissonTables(double Mean);

  /// The result points into this.
  rocrand_discrete_distribution_st view() {
    return {unsigned(Alias.size()), Least, Alias.data(), Kept.data(),
            Cumulative.data()};
  }

  unsigned Least = 0;
  /// For Walker's method: each number is kept with some probability, and
  /// otherwise gives way to its alias.
  std::vector<unsigned> Alias;
  std::vector<double> Kept, Cumulative;
};

} // namespace hipshot::libraries::rng
