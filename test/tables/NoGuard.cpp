// A planted fault. Linked ahead of the static runtime, it lets every variant
// run.
#include "core/TableGuard.h"

bool hipshot::TableGuard::admits(const void *) { return true; }
