"""A script: a mat file on standard input becomes an npz of its matrices on standard output.

Its argument is how many numbers the matrices may hold together.
"""

import io
import math
import sys

import numpy as np
from scipy.io import loadmat, whosmat

NUMERIC_CLASSES = ("double", "single", "int", "uint", "logical")

if __name__ == "__main__":
    mat, npz = io.BytesIO(sys.stdin.buffer.read()), io.BytesIO()
    shapes = {name: shape for name, shape, kind in whosmat(mat) if kind.startswith(NUMERIC_CLASSES)}
    if sum(map(math.prod, shapes.values())) > int(sys.argv[1]):
        sys.stderr.write("too large")
        sys.exit(1)
    matrices = loadmat(mat, variable_names=list(shapes), squeeze_me=True)
    np.savez(npz, **{name: matrices[name] for name in shapes})
    sys.stdout.buffer.write(npz.getvalue())
