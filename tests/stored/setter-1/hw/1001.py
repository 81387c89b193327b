import sys

print(sum(map(int, sys.stdin.readlines()[1:])))
