def solution(numbers: list[int], start: int) -> list[int]:
    totals = []
    for number in numbers:
        start += number
        totals.append(start)
    return totals
