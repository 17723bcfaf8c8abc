// Matrix products, and the fused recurrent cells that are made of them.
#include "rules/ops/common/algebra.h"
#include "rules/ops/common/layout.h"

namespace graphlint::rules::ops {
namespace {

void mat_mul(Inference& op) {
  // The kernel is BatchMatMul's, so a Run lets batches of one shape through.
  const Operand a = op.input("a");
  const Operand b = op.input("b");
  const bool may_be_batches = a.rank() > 2 || b.rank() > 2 || (!a.ranked() && !b.ranked());
  if (!op.building() && op.name() == "MatMul" && may_be_batches) {
    op.merge(a.slice(0, -2), b.slice(0, -2));
    op.output(matrix_product(op, a, b, op.flag("transpose_a"), op.flag("transpose_b")));
    return;
  }
  const auto [rows, inner_a] = op.matrix(a, op.flag("transpose_a"));
  const auto [inner_b, columns] = op.matrix(b, op.flag("transpose_b"));
  op.merge(inner_a, inner_b);
  op.output({rows, columns});
}

void batch_mat_mul(Inference& op) {
  const Operand x = op.with_min_rank("x", 2);
  const Operand y = op.with_min_rank("y", 2);
  if (op.name() == "BatchMatMul") {
    same_rank(op, x, y);
    op.merge(x.slice(0, -2), y.slice(0, -2));
  }
  op.output(matrix_product(op, x, y, op.flag("adj_x"), op.flag("adj_y")));
}

void einstein_sum(Inference& op) {
  op.fail_if(op.input_count() > 2, "takes one or two operands, but is given {}", op.input_count());
  op.output(einsum(op, op.string("equation"), op.inputs()));
}

/// The weights that map an input and a state, side by side, to `gates` gates.
void check_gates(Inference& op, InputRef weights, InputRef bias, const Size& features,
                 const Size& cells, int64_t gates) {
  const auto [rows, columns] = op.matrix(weights);
  const Size width = Size(cells * gates).called("width of the gates");
  op.merge(rows, Size(features + cells).called("width of the input and the state"));
  op.merge(columns, width);
  op.merge(op.with_rank(bias, 1)[0].called("length"), width);
}

void lstm(Inference& op) {
  const Operand x = op.with_rank("x", op.name() == "LSTMBlockCell" ? 2 : 3);
  const Operand cell_state = op.with_rank("cs_prev", 2);
  if (x.rank() == 3) op.divide(op.with_rank("b", 1)[0].called("length"), 4);
  op.in_kernel();
  const Sizes state = op.merge(cell_state, op.with_rank("h_prev", 2));
  op.merge(x[-2].called("batch"), state[0].called("batch"));
  check_gates(op, "w", "b", x[-1], state[1], 4);
  constexpr const char* kPeepholes[] = {"wci", "wcf", "wco"};
  for (const char* name : kPeepholes) op.with_rank(name, 1);
  op.at_most(op.at_least(op.scalar("seq_len_max"), 0), x[0]);
  op.outputs(x.with(-1, state[1]));
  // A lone cell reads its peepholes without a look at their length.
  if (x.rank() == 2) op.tolerated();
  if (x.rank() == 2 && !op.flag("use_peephole")) return;
  for (const char* name : kPeepholes) op.merge(op.input(name)[0].called("length"), state[1]);
}

void gru(Inference& op) {
  const Operand x = op.with_rank("x", 2);
  const Operand state = op.with_rank("h_prev", 2);
  op.in_kernel();
  op.merge(x[0].called("batch"), state[0].called("batch"));
  check_gates(op, "w_ru", "b_ru", x[1], state[1], 2);
  check_gates(op, "w_c", "b_c", x[1], state[1], 1);
  op.outputs({x[0], state[1]});
}

}  // namespace

void matmul(ShapeFunctions& ops) {
  ops.add("MatMul SparseMatMul", mat_mul, "Both are matrices, and their inner sizes agree.");
  ops.add("BatchMatMul", batch_mat_mul, "The inner sizes agree, and so do the batch axes.");
  ops.add("BatchMatMulV2 BatchMatMulV3", batch_mat_mul,
          "The inner sizes agree, and the batch axes broadcast.");
  ops.add("Einsum", einstein_sum, "The equation fits the operands, and each label has one size.");
  constexpr std::string_view kCell = "The weights and biases fit the input and the state.";
  ops.add("BlockLSTM BlockLSTMV2 LSTMBlockCell", lstm, kCell);
  ops.add("GRUBlockCell", gru, kCell);
}

}  // namespace graphlint::rules::ops
