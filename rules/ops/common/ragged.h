// The row splits of a ragged tensor.
#pragma once

#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {

/// They start at 0, never fall, and end at `total`.
inline void check_row_splits(Inference& op, const Operand& splits, const Size& total) {
  none_empty(op, splits);
  const Sizes values = splits.values();
  op.merge(values[0], 0);
  for (int64_t i = 1; i < values.size(); ++i) op.at_least(values[i], values[i - 1]);
  op.merge(values[-1], total);
}

}  // namespace graphlint::rules::ops
