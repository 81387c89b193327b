import json

numbers, start = json.loads(input()), json.loads(input())
assert 1 <= len(numbers) <= 1000, "there must be 1 to 1000 numbers"
assert all(abs(number) <= 1000 for number in [*numbers, start]), "a number is not from -1000 to 1000"
