# Build with: rattler-build build --recipe packaging/conda -c conda-forge
package:
  name: graphlint
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  script:
    - >-
      cmake -S . -B build-conda -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
      -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_PREFIX_PATH=${PREFIX}
      -DCMAKE_INSTALL_PREFIX=${PREFIX} -DCMAKE_INSTALL_LIBDIR=lib
    - cmake --build build-conda --parallel ${CPU_COUNT}
    - cmake --install build-conda

requirements:
  build:
    - clangxx 22.*
    - cmake >=3.25
    - libprotobuf 3.21.*
    - ninja
  host:
    - clangdev 22.*
    - cli11 2.*
    - fmt 9.*
    - leveldb
    - libclang-cpp 22.*
    - libprotobuf 3.21.*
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
