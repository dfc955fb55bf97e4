// What a launch needs while the process checks kernels. Thread-safe.
#pragma once

#include "abi/ImageFacts.h"
#include "abi/SiteTable.h"
#include "check/Process.h"

namespace hipshot::checker {

/// For a launch whose pointers might break a __restrict__, gives a ticket that
/// must be returned when it has ended. Gives 0 for any other.
uint32_t watchPointers(const CheckedKernel &Kernel, const void *Arguments);
void returnTicket(uint32_t Ticket);

/// Whatever a kernel without checks may write counts as written.
void noteUncheckedLaunch(const KernelFacts &Kernel, const void *Arguments);

} // namespace hipshot::checker
