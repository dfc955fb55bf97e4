#include "check/Process.h"
#include "memory/Checked.h"

#include <hipshot/checks.h>

void hipshotRequestChecks(unsigned Kinds) {
  hipshot::checker::request(Kinds);
  hipshot::showAllocationsToChecks();
}
