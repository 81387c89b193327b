def solution(numbers: list[int], start: int) -> list[int]:
    totals = []
    for number in numbers:
        start = max(0, start + number)
        totals.append(start)
    return totals
