"""generator.py SEED SIZE prints one input. The same arguments must give the same bytes."""

import random
import sys

seed, size = int(sys.argv[1]), int(sys.argv[2])
rng = random.Random(seed)
count = max(1, size * size // 10)
highest = rng.choice([-1, 10, 1000])
print(count)
print(*(rng.randint(-1000, highest) for _ in range(count)))
