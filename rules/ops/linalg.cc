// Decompositions and solvers, on batches of matrices.
#include "graphlint/inference.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

struct Matrices {
  Sizes batch;
  Size rows;
  Size columns;
};

Matrices matrices(Inference& op, InputRef input) {
  const Operand operand = op.with_min_rank(input, 2);
  return {operand.slice(0, -2), operand[-2].called("rows"), operand[-1].called("columns")};
}

Matrices squares(Inference& op, InputRef input) {
  Matrices result = matrices(op, input);
  result.rows = result.columns = op.merge(result.rows, result.columns);
  return result;
}

void square_to_square(Inference& op) {
  const auto [batch, order, _] = squares(op, 0);
  op.in_kernel();
  for (const Operand& other : op.inputs()) op.merge(op.input(0), other);
  op.output(batch + Sizes{order, order});
  op.outputs(batch + Sizes{order});
}

void determinant(Inference& op) { op.outputs(squares(op, 0).batch); }

// Where vectors are not asked for, the builder says [0] and the kernels give other shapes.
void eigen(Inference& op) {
  const auto [batch, order, _] = squares(op, 0);
  const ElementType input = op.input(0).dtype();
  const ElementType result = op.dtype("Tout");
  const bool is_wide = input == DType::Float64 || input == DType::Complex128;
  op.in_kernel();
  op.fail_if(input.known() && result == (is_wide ? DType::Complex64 : DType::Complex128),
             "cannot give {} for {}", result, input);
  op.output(batch + Sizes{order});
  if (op.flag("compute_v")) op.output(batch + Sizes{order, order});
}

void qr(Inference& op) {
  const auto [batch, rows, columns] = matrices(op, 0);
  const Size inner = op.flag("full_matrices") ? rows : Size(minimum(rows, columns));
  op.output(batch + Sizes{rows, inner});
  op.output(batch + Sizes{inner, columns});
}

void svd(Inference& op) {
  const auto [batch, rows, columns] = matrices(op, 0);
  const Size rank = minimum(rows, columns);
  op.output(batch + Sizes{rank});
  if (!op.flag("compute_uv")) return;
  const bool is_full = op.flag("full_matrices");
  op.output(batch + Sizes{rows, is_full ? rows : rank});
  op.output(batch + Sizes{columns, is_full ? columns : rank});
}

void solve(Inference& op) {
  const bool is_least_squares = op.name() == "MatrixSolveLs";
  const Matrices left = is_least_squares ? matrices(op, "matrix") : squares(op, "matrix");
  const Matrices right = matrices(op, "rhs");
  const Size rows = op.merge(left.rows, right.rows);
  const Sizes batch = op.name() == "MatrixTriangularSolve"
                          ? op.broadcast(left.batch, right.batch)
                          : op.merge(left.batch.called("matrices' batch"),
                                     right.batch.called("right sides' batch"));
  op.scalar("l2_regularizer");
  op.in_kernel();
  if (above(batch.product(), 0)) real_within(op, "l2_regularizer", 0);
  op.output(batch + Sizes{is_least_squares ? left.columns : rows, right.columns});
}

void tridiagonal_solve(Inference& op) {
  const Matrices diagonals = matrices(op, "diagonals");
  const Matrices right = matrices(op, "rhs");
  op.merge(diagonals.rows, 3);
  op.merge(diagonals.columns, right.rows);
  op.merge(diagonals.batch.called("diagonals' batch"), right.batch.called("right sides' batch"));
  op.in_kernel();
  op.fail_if(op.flag("perturb_singular") && !op.flag("partial_pivoting"),
             "needs 'partial_pivoting' for 'perturb_singular'");
  op.output(op.input("rhs"));
}

}  // namespace

void linalg(ShapeFunctions& ops) {
  ops.add("Cholesky CholeskyGrad Lu MatrixInverse MatrixLogarithm MatrixSquareRoot",
          square_to_square, "The matrices are square.");
  ops.add("LogMatrixDeterminant MatrixDeterminant", determinant, "The matrices are square.");
  ops.add("Eig SelfAdjointEigV2", eigen, "The matrices are square.");
  ops.add("Qr", qr, "The rank is 2 or more.");
  ops.add("Svd", svd, "The rank is 2 or more.");
  ops.add("MatrixSolve MatrixSolveLs MatrixTriangularSolve", solve,
          "Both sides agree in batch and rows. Only least squares takes a matrix that is not "
          "square.");
  ops.add("TridiagonalSolve", tridiagonal_solve,
          "There are three diagonals, as long as the right side has rows.");
}

}  // namespace graphlint::rules::ops
