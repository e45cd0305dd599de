"""Symbols that several pages' formulas share, each in its own ink."""

X0, XT, EPS = "[[data|x_0]]", "[[x|x_t]]", r"[[eps|\varepsilon]]"
SIGMA, D, T, DT = r"[[sigma|\sigma]]", "[[D|D]]", "[[t|t]]", r"[[dt|\Delta t]]"
SIGMA_T = r"[[sigma|\sigma_t]]"
