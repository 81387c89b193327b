import sys

assert int(input()) <= int(sys.argv[1])
