// Sorts a thousand squares, taken modulo a prime, on the device.
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>

#include <cstdio>

int main() {
  thrust::device_vector<int> Keys(1000);
  thrust::tabulate(Keys.begin(), Keys.end(),
                   [] __device__(int Index) { return Index * Index % 1009; });
  thrust::sort(Keys.begin(), Keys.end());
  std::printf("from %d to %d\n", int(Keys.front()), int(Keys.back()));
}
