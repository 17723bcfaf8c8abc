"""Elementwise ops, reductions and products."""

from opdiff.language import Recipes, axis, broadcastable, call, indices, many, typed

RECIPES: Recipes = {
    "Abs Neg Sign Square Sqrt Rsqrt Exp Expm1 Log Log1p Sin Cos Tan Atan Tanh Sigmoid Erf Lgamma Floor Ceil Round "
    "Rint Reciprocal IsNan IsFinite LogicalNot Invert Real Imag Conj ComplexAbs Relu Relu6 LeakyRelu Elu Selu "
    "Softplus Softsign Cast Identity StopGradient ZerosLike OnesLike L2Loss Acos Asinh Angle BesselI0e Cosh Sinh "
    "Digamma Erfc Inv IsInf PopulationCount Snapshot DeepCopy PreventGradient ToBool": lambda shape: call(shape),
    "Add AddV2 Sub Mul Div RealDiv DivNoNan FloorDiv FloorMod Mod Pow Maximum Minimum Atan2 Xlogy "
    "SquaredDifference Equal NotEqual Less LessEqual Greater GreaterEqual LogicalAnd LogicalOr BitwiseAnd "
    "LeftShift Complex BitwiseOr RightShift Igamma MulNoNan NextAfter Xdivy Zeta TruncateMod": lambda rng, shape: call(
        *rng.sample([shape, broadcastable(rng, shape)], 2)
    ),
    "Div FloorDiv FloorMod Pow TruncateDiv": lambda n, k: call(typed("int32", (n,)), [k] * n),
    "ReluGrad Relu6Grad EluGrad SigmoidGrad TanhGrad SqrtGrad SoftplusGrad ApproximateEqual "
    "SeluGrad SoftsignGrad ReciprocalGrad": (lambda shape: call(shape, shape)),
    "AddN": lambda shape, n: call(many(*[shape] * n)),
    "Betainc": lambda rng, shape: call(shape, rng.choice((shape, ())), shape),
    "ClipByValue": lambda rng, shape: call(shape, rng.choice((shape, ())), ()),
    "CheckNumerics": lambda shape: call(shape, message="loss"),
    "Select": lambda rng, solid: call(rng.choice((solid, solid[:1], ())), solid, solid),
    "SelectV2": lambda rng, shape: call(*(broadcastable(rng, shape) for _ in range(3))),
    "Bitcast": lambda rng, batch: call((*batch, rng.choice((1, 2, 4)))),
    "Bucketize": lambda shape: call(shape, boundaries=[0.0, 1.0, 5.0]),
    "Cross": lambda batch: call((*batch, 3), (*batch, 3)),
    "Sum Mean Prod Max Min All Any EuclideanNorm": lambda rng, solid: call(
        solid, rng.choice((axis(rng, solid), rng.sample(range(len(solid)), len(solid) // 2 + 1)))
    ),
    "ArgMax ArgMin Cumsum Cumprod CumulativeLogsumexp": lambda rng, solid: call(solid, axis(rng, solid)),
    "TopKV2": lambda batch, k, n: call((*batch, k + n - 1), k),
    "InTopKV2": lambda rng, n, c, k: call((n, c), indices(rng, (n,), c), k),
    "Bincount": lambda rng, n, k: call(indices(rng, (n,), k), k, rng.choice(((n,), (0,)))),
    "MatMul": lambda rng, m, k, n: rng.choice((call((m, k), (k, n)), call((m, k), (n, k), transpose_b=True))),
    "BatchMatMul": lambda batch, m, k, n: call((*batch, m, k), (*batch, k, n)),
    "BatchMatMulV2 BatchMatMulV3": lambda rng, batch, m, k, n: call((*batch, m, k), (*broadcastable(rng, batch), k, n)),
    "Einsum": lambda rng, batch, a, b, c, d: rng.choice(
        (
            call(many((a, b, c), (c, d)), equation="abc,cd->abd"),
            call(many((*batch, a, b), (*batch, b, c)), equation="...ij,...jk->...ik"),
            call(many((a, a, b)), equation="iij->ji"),
        )
    ),
    "UpperBound": lambda n, a, b: call((n, a), (n, b)),
}
