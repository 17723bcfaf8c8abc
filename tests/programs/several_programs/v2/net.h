#pragma once
#include "tensorflow/core/framework/tensor.h"

tensorflow::Tensor make_batch();
