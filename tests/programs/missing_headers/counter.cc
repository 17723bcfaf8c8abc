// Where there is no Scope, a dropped call that is named like an op is no op.
#include <metrics/counter.h>

#include "tensorflow/core/framework/tensor.h"

void count(metrics::Counter& requests, const tensorflow::Tensor& batch) {
  requests.Add(batch.dims());
}
