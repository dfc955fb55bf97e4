# What only `./dev test` needs. Separate because it holds the oldest CMake that consumers may use.
channels: [conda-forge]
dependencies:
  - cmake=3.25
  - make
  - pkg-config
  - openmpi=5
