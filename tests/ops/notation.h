// A graph on one line, for the files in cases/.
//
//   [run|called] [cpu] [onnx=OPSET] STEP ; STEP ... => RESULT
//
// A step is an op, its inputs and its attributes: `Sum [2,3] int32=1 keep_dims=1`.
//   [2,?,n]      a float32 tensor; `?` is an unknown size, a letter a symbol, `*` an unknown rank
//   int64[2]     of another dtype
//   int32=3      a constant scalar; `int32={1,2}` a vector; `int32[1,2]={1,2}` any shape
//   $0, $1:2     an output of an earlier step
//   name=VALUE   an attribute, read as the kind that the catalog gives it; `?` is unknown, and a
//                shape that the program leaves open is `[-1,3]`, or `-1` with its rank
//   -            in ONNX, an input that is left out; `outputs=2` says how many results are named
// The result is the last step's outputs, written alike, or the first finding: `RULE@STAGE:
// message`, with `RULE?` for a warning. `run` infers as a Run does, not as the builder does;
// `called` as in a function of a file, where the feeds are unknown; `cpu` pins the nodes.
#pragma once

#include <string>
#include <string_view>

#include "graph/operations.h"

namespace graphlint::test {

const graph::Operations& operations();

/// The first step that has a finding, or else the last.
graph::NodeResult infer_steps(std::string_view line);
/// What stands after the arrow, for what stands before it.
std::string infer_line(std::string_view line);

}  // namespace graphlint::test
