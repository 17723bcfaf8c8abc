// The assertions of doctest and Catch2 change nothing, and what they require holds afterwards.
#include <doctest/doctest.h>

#include "tensorflow/core/framework/tensor.h"

void rows_are_kept() {
  tensorflow::Tensor row(tensorflow::DT_FLOAT, {4});
  REQUIRE(row.dims() == 1);
  CHECK_FALSE(row.NumElements() == 0);
  row.matrix<float>();  // error: tensor-rank
}
