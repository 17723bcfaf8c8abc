"""Matrix decompositions, solvers and Fourier transforms."""

from opdiff.graphs import Shape
from opdiff.language import Recipes, broadcastable, call


def _fourier(rank: int, suffix: str) -> Recipes:
    def signal(batch: Shape, n: int) -> Shape:
        return (*batch, *[3] * (rank - 1), n)

    def length(n: int) -> list[int]:
        return list(signal((), n))

    return {
        f"FFT{suffix} IFFT{suffix}": lambda batch, n: call(signal(batch, n)),
        f"RFFT{suffix}": lambda batch, n: call(signal(batch, n + 1), length(n + 1)),
        f"IRFFT{suffix}": lambda batch, n: call(signal(batch, n + 1), length(2 * n)),
    }


RECIPES: Recipes = {
    "Cholesky MatrixInverse MatrixDeterminant LogMatrixDeterminant MatrixSquareRoot Lu "
    "SelfAdjointEigV2": lambda batch, n: call((*batch, n, n)),
    "Eig": lambda batch, n: call((*batch, n, n), Tout="complex64"),
    "CholeskyGrad": lambda batch, n: call((*batch, n, n), (*batch, n, n)),
    "Qr Svd": lambda batch, m, n: call((*batch, m, n)),
    "MatrixSolve": lambda batch, n, k: call((*batch, n, n), (*batch, n, k)),
    "MatrixTriangularSolve": lambda rng, batch, n, k: call((*batch, n, n), (*broadcastable(rng, batch), n, k)),
    "MatrixSolveLs": lambda batch, m, n, k: call((*batch, m, n), (*batch, m, k), 0.5),
    **_fourier(1, ""),
    **_fourier(2, "2D"),
    **_fourier(3, "3D"),
    "TridiagonalSolve": lambda batch, n, k: call((*batch, 3, n), (*batch, n, k)),
}
