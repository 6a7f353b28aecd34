"""A race, a worst case and a prediction.

probe examples/sorting.py:insertion_sort examples/sorting.py:merge_sort
probe examples/sorting.py:quicksort --shapes random,sorted --expect "n log n"
probe examples/sorting.py:merge_sort --predict 1e8 --deadline 1s
"""


def insertion_sort(values: list[int]) -> None:
    for i in range(1, len(values)):
        value, j = values[i], i
        while j and values[j - 1] > value:
            values[j] = values[j - 1]
            j -= 1
        values[j] = value


def merge_sort(values: list[int]) -> list[int]:
    if len(values) < 2:
        return values
    half = len(values) // 2
    left, right = merge_sort(values[:half]), merge_sort(values[half:])
    merged = []
    while left and right:
        merged.append((left if left[-1] > right[-1] else right).pop())
    return left + right + merged[::-1]


def quicksort(values: list[int]) -> list[int]:
    """With the first item as the pivot, sorted input is the worst case."""
    if len(values) < 2:
        return values
    pivot, *rest = values
    low = [value for value in rest if value < pivot]
    high = [value for value in rest if value >= pivot]
    return [*quicksort(low), pivot, *quicksort(high)]
