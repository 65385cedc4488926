name: faultline
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - qt6-main
  - qt6-charts
  - tomlplusplus
  - cli11
  - fmt
  - giflib
  - libpng
  - rapidcheck
  - fonts-conda-forge
  - sel(linux): libgl-devel
