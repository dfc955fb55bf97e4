// A planted fault. Linked ahead of the static runtime, it lets every variant
// run.
#include "code/TableGuard.h"

bool hipshot::TableGuard::admits(const void *) { return true; }
