#error "Hipshot does not support fp8 (8-bit floating point)."
