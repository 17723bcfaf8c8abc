#pragma once

#include "tensorflow/cc/ops/standard_ops.h"

tensorflow::Output head(const tensorflow::Scope& scope, tensorflow::Input x, int width);
