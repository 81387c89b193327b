# A line here is a line of the input. This file checks, makes and shrinks the inputs.
n: 1..1000
a[n]: -1000..1000
