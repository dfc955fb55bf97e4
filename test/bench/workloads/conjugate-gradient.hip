// Solves Poisson's equation on a square grid by Jacobi-preconditioned conjugate
// gradients, as such solvers are usually written: a CSR matrix, seven kernels
// an iteration, scalars kept on the device, and a look at the residual every
// ten iterations.
//
// Usage: conjugate-gradient [side...]
// Prints "solve_SIDE us", and exits with 1 if a solution is wrong.
#include "measure.h"

#include <cmath>

constexpr int Block = 256, MaxPartials = 256, CheckInterval = 10;
constexpr double Tolerance = 1e-8;

__global__ void multiply(const int *rowStart, const int *columns,
                         const double *values, const double *x, double *y,
                         int rows) {
  const int row = blockIdx.x * Block + threadIdx.x;
  if (row >= rows)
    return;
  double sum = 0;
  for (int n = rowStart[row]; n < rowStart[row + 1]; ++n)
    sum += values[n] * x[columns[n]];
  y[row] = sum;
}

__device__ void storeBlockSum(double value, double *out) {
  __shared__ double sums[Block];
  sums[threadIdx.x] = value;
  for (unsigned half = Block / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    *out = sums[0];
}

__global__ void dotPartials(const double *a, const double *b, double *partials,
                            int size) {
  double sum = 0;
  for (int i = blockIdx.x * Block + threadIdx.x; i < size;
       i += gridDim.x * Block)
    sum += a[i] * b[i];
  storeBlockSum(sum, &partials[blockIdx.x]);
}

__global__ void addPartials(const double *partials, int count, double *total) {
  storeBlockSum(int(threadIdx.x) < count ? partials[threadIdx.x] : 0, total);
}

__global__ void advance(const double *rho, const double *curvature,
                        const double *p, const double *q,
                        const double *inverseDiagonal, double *x, double *r,
                        double *z, int size) {
  const int i = blockIdx.x * Block + threadIdx.x;
  if (i >= size)
    return;
  const double alpha = *rho / *curvature;
  x[i] += alpha * p[i];
  r[i] -= alpha * q[i];
  z[i] = inverseDiagonal[i] * r[i];
}

__global__ void turn(const double *newRho, const double *rho, const double *z,
                     double *p, int size) {
  const int i = blockIdx.x * Block + threadIdx.x;
  if (i < size)
    p[i] = z[i] + *newRho / *rho * p[i];
}

namespace {

using Vector = std::vector<double>;

/// The five-point Laplacian, with the right-hand side for a known solution.
struct Problem {
  std::vector<int> rowStart{0}, columns;
  Vector values, solution, rhs, scaledRhs;

  explicit Problem(int side) {
    for (unsigned value : sampleValues(size_t(side) * side, 1))
      solution.push_back(value % 1024 / 1024.0);
    for (int row = 0; row < side * side; ++row) {
      double sum = 0;
      auto add = [&](bool inside, int column, double value) {
        if (!inside)
          return;
        columns.push_back(column);
        values.push_back(value);
        sum += value * solution[column];
      };
      add(row >= side, row - side, -1);
      add(row % side > 0, row - 1, -1);
      add(true, row, 4);
      add(row % side < side - 1, row + 1, -1);
      add(row < side * (side - 1), row + side, -1);
      rowStart.push_back(int(columns.size()));
      rhs.push_back(sum);
      scaledRhs.push_back(sum / 4);
    }
  }
};

void run(int side, hipStream_t stream) {
  const Problem problem(side);
  const int size = side * side, blocks = (size + Block - 1) / Block;
  const int partialCount = std::min(blocks, MaxPartials);
  DeviceArray<int> rowStart(problem.rowStart), columns(problem.columns);
  DeviceArray<double> values(problem.values), rhs(problem.rhs),
      scaledRhs(problem.scaledRhs), inverseDiagonal(Vector(size, 0.25)),
      x(size), r(size), z(size), p(size), q(size), partials(MaxPartials),
      rhoA(1), rhoB(1), curvature(1);

  auto dot = [&](const double *a, const double *b, double *total) {
    dotPartials<<<partialCount, Block, 0, stream>>>(a, b, partials.get(), size);
    addPartials<<<1, Block, 0, stream>>>(partials.get(), partialCount, total);
  };
  auto fetch = [&](const double *scalar) {
    double value;
    HIP_OK(hipMemcpyAsync(&value, scalar, sizeof value, hipMemcpyDeviceToHost,
                          stream));
    HIP_OK(hipStreamSynchronize(stream));
    return value;
  };
  auto assign = [&](DeviceArray<double> &to, DeviceArray<double> &from) {
    HIP_OK(hipMemcpyAsync(to.get(), from.get(), to.bytes(),
                          hipMemcpyDeviceToDevice, stream));
  };

  reportMedian("solve_" + std::to_string(side), 5, [&] {
    HIP_OK(hipMemsetAsync(x.get(), 0, x.bytes(), stream));
    assign(r, rhs);
    assign(z, scaledRhs);
    assign(p, scaledRhs);
    double *rho = rhoA.get(), *newRho = rhoB.get();
    dot(r.get(), z.get(), rho);
    const double goal = fetch(rho) * Tolerance * Tolerance;
    for (int done = 0; done < 10 * side && fetch(rho) > goal;) {
      for (const int end = done + CheckInterval; done < end; ++done) {
        multiply<<<blocks, Block, 0, stream>>>(rowStart.get(), columns.get(),
                                               values.get(), p.get(), q.get(),
                                               size);
        dot(p.get(), q.get(), curvature.get());
        advance<<<blocks, Block, 0, stream>>>(rho, curvature.get(), p.get(),
                                              q.get(), inverseDiagonal.get(),
                                              x.get(), r.get(), z.get(), size);
        dot(r.get(), z.get(), newRho);
        turn<<<blocks, Block, 0, stream>>>(newRho, rho, z.get(), p.get(), size);
        std::swap(rho, newRho);
      }
    }
  });

  const Vector got = x.read();
  int wrong = 0;
  for (int i = 0; i < size; ++i)
    wrong += !(std::fabs(got[i] - problem.solution[i]) < 1e-4);
  EXPECT(wrong == 0);
}

} // namespace

int main(int argc, char **argv) {
  std::vector<int> sides;
  for (int n = 1; n < argc; ++n)
    sides.push_back(std::clamp(std::atoi(argv[n]), 16, 4096));
  if (sides.empty())
    sides = {64, 256, 1024};
  hipStream_t stream;
  HIP_OK(hipStreamCreate(&stream));
  for (int side : sides)
    run(side, stream);
  HIP_OK(hipStreamDestroy(stream));
  return finish();
}
