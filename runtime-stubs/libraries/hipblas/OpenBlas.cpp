// hipBLAS on the CPU device: a routine is a host function in the stream.
#include "libraries/common/StreamWork.h"
#include "libraries/hipblas/Fortran.h"
#include "libraries/hipblas/Handle.h"

#include <algorithm>
#include <complex>
#include <cstring>

namespace hipshot::libraries::blas {
namespace {

class OpenBlasHandle final : public Handle {
public:
  hipblasStatus_t run(Call Work) override;
};

} // namespace

hipblasStatus_t OpenBlasHandle::run(Call Work) {
  Solver Solve = findSolver(Work);
  if (!Solve)
    return unsupported(*Work.Called);

  // The program may change a scalar of its own as soon as the call returns.
  const bool AreOnHost = Chosen.Scalars == HIPBLAS_POINTER_MODE_HOST;
  auto Scalars = std::make_shared<std::array<std::complex<double>, 2>>();
  std::complex<double> *Copy = Scalars->data();
  for (Argument &Each : Work.Arguments) {
    if (Each.Role != 'a' || (!AreOnHost && Each.Value != 0))
      continue;
    if (Each.Value != 0)
      std::memcpy(static_cast<void *>(Copy), toPointer(Each.Value),
                  Each.Elements.Bytes);
    Each.Value = toWord(Copy++);
  }

  const bool Waits = AreOnHost && Work.find("RI");
  auto SolveAll = [Solve = std::move(Solve), Work = std::move(Work), Scalars] {
    const bool IsEmpty = std::min(Work.Size.M, Work.Size.N) <= 0;
    if (IsEmpty && !Work.find("RD"))
      return;
    for (Word Index = 0; Index != Work.Problems; ++Index) {
      Call One = Work.problem(Index);
      Solve(One);
    }
  };
  if (!Waits)
    return queueOnHost(Chosen.Stream, std::move(SolveAll))
               ? HIPBLAS_STATUS_SUCCESS
               : HIPBLAS_STATUS_EXECUTION_FAILED;
  if (hipStreamSynchronize(Chosen.Stream) != hipSuccess)
    return HIPBLAS_STATUS_EXECUTION_FAILED;
  SolveAll();
  return HIPBLAS_STATUS_SUCCESS;
}

std::unique_ptr<Handle> createOpenBlasHandle() {
  // A NaN is data like any other, and no bad argument.
  if (void *SetCheck = openBlas().find("LAPACKE_set_nancheck"))
    call(SetCheck, 0);
  return openBlas() ? std::make_unique<OpenBlasHandle>() : nullptr;
}

} // namespace hipshot::libraries::blas
