# Build with: rattler-build build --recipe packaging/conda -c conda-forge
package:
  name: graphlint
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  script:
    - cmake -S . -B build-conda -G Ninja ${CMAKE_ARGS} -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
    - cmake --build build-conda --parallel ${CPU_COUNT}
    - cmake --install build-conda

requirements:
  build:
    - clang_linux-64 22.*
    - clangxx_linux-64 22.*
    - sysroot_linux-64 2.28.*
    - cmake >=3.25
    - libprotobuf
    - ninja
  host:
    - clangdev 22.*
    - cli11
    - fmt
    - leveldb
    - libabseil
    - libclang-cpp 22.*
    - libprotobuf
    - llvmdev 22.*
    - zlib
  run:
    # Parsing needs Clang's own headers and the standard library's.
    - clangxx 22.*

tests:
  - files:
      source:
        - examples/
    script:
      - graphlint --version
      - graphlint examples/chat > findings.txt || test $? -eq 1
      - grep restore-shape findings.txt

about:
  license: Apache-2.0
  license_file: LICENSE
  summary: Static linter for C++ that builds, loads and runs TensorFlow and ONNX graphs
