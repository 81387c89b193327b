# A line here is a line of the input. This file checks, makes and shrinks the inputs.
n: 2..1e12
