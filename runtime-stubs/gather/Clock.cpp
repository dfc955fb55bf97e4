#include "gather/Clock.h"

hipshot::gather::Time hipshot::gather::now() {
  return std::chrono::steady_clock::now().time_since_epoch();
}
