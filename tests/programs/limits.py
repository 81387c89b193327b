import sys


def depth(n):
    return depth(n - 1) + 1 if n else 0


what, n = input().split()
n = int(n)
if what == "throw":
    raise ValueError("planted")
if what == "recurse":
    sys.setrecursionlimit(10**9)
    n = depth(n)
else:
    kept = [None] * (1 << 42 if what == "absurd" else n if what == "hold" else 4)
    for i in range(n):
        kept[i % len(kept)] = bytes([i % 9 + 1]) * (1 << 20)
print("정답" if what == "greet" else n)
