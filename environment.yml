# All that building and testing need, from conda-forge, for micromamba or mamba. Where there is no apt,
# scripts/demo and scripts/test make this environment in build/conda and work in it.
name: murmur
channels:
  - conda-forge
dependencies:
  # Tools
  - c-compiler
  - cxx-compiler
  - cmake
  - make
  - ninja
  - pkg-config
  - sel(linux): binutils
  # Libraries
  - cli11=2
  - eigen=5
  - fast_float=8
  - fmt=12
  - freetype=2
  - glfw=3
  - glm=1
  - imgui=1.92
  - libexif
  - libhwy=1
  - libpng
  - libraqm
  - libsodium
  - nlohmann_json=3
  - pugixml
  - tbb-devel
  - tinyobjloader
  - tomlplusplus=3
  - zlib
  - zstd
  # These are named by the package files of Dear ImGui, Raqm and GLFW.
  - expat
  - glib
  - libvulkan-headers
  - sel(linux): libegl-devel
  - sel(linux): libgl-devel
  - sel(linux): libopengl-devel
  # Films and tests
  - ccache
  - ffmpeg
  - fonttools
  - git
  - glslang
  - gtest
  - meshio
  - numpy
  - pillow
  - pip
  - pytest
  - scipy
  - python=3.13
  - sel(linux): python-xlib
  - sel(linux): xdotool
  - sel(linux): xorg-xvfb-server
