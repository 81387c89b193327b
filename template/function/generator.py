import json
import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
count = random.randint(1, max(1, size * size // 10))
print(json.dumps([random.randint(-1000, 1000) for _ in range(count)]))
print(random.randint(-1000, 1000))
