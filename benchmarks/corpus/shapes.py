"""Functions whose class depends on the order or repetition of their input.

The shapes are random (distinct ints, or lower-case letters and spaces), sorted, reversed,
all-equal, few-distinct and nearly-sorted. The labels assume that sorted, reversed and
nearly-sorted ints are distinct, and that few-distinct draws in random order from a fixed number of
values. A shape is labelled only where its class is beyond doubt, so the sorts leave out
nearly-sorted: their class there turns on how many items are displaced, and how far.
"""

from .case import shaped

CASES = []


@shaped(
    {
        "random": "n log n",
        "sorted": "n^2",
        "reversed": "n^2",
        "all-equal": "n^2",
        "few-distinct": "n^2",
    }
)
def first_pivot_quicksort(values: list[int]):
    result, pending = [], [list(values)]
    while pending:
        part = pending.pop()
        if len(part) < 2:
            result.extend(part)
            continue
        pivot, *rest = part
        pending.append([value for value in rest if value >= pivot])
        pending.append([pivot])
        pending.append([value for value in rest if value < pivot])
    return result


@shaped(
    {"random": "n^2", "sorted": "n", "reversed": "n^2", "all-equal": "n", "few-distinct": "n^2"}
)
def insertion_sort(values: list[int]):
    ordered = []
    for value in values:
        ordered.append(value)
        for i in range(len(ordered) - 1, 0, -1):
            if ordered[i - 1] <= value:
                break
            ordered[i - 1], ordered[i] = value, ordered[i - 1]
    return ordered


@shaped(
    {"random": "n^2", "sorted": "n", "reversed": "n^2", "all-equal": "n", "few-distinct": "n^2"}
)
def bubble_sort_with_early_exit(values: list[int]):
    for end in range(len(values) - 1, 0, -1):
        swapped = False
        for i in range(end):
            if values[i] > values[i + 1]:
                values[i], values[i + 1] = values[i + 1], values[i]
                swapped = True
        if not swapped:
            break


@shaped({"random": "n log n", "sorted": "n", "reversed": "n", "all-equal": "n"})
def median_by_sorting(values: list[int]):
    """The built-in sort finishes in one pass when its input is a single run."""
    return sorted(values)[len(values) // 2]


@shaped(
    {"random": "n log n", "sorted": "n^2", "reversed": "n^2", "all-equal": "n", "few-distinct": "n"}
)
def tally_in_search_tree(values: list[int]):
    """The tree is never rebalanced, and equal values share a node."""
    root = {}
    for value in values:
        node = root
        while node and node["key"] != value:
            node = node["left" if value < node["key"] else "right"]
        if not node:
            node.update(key=value, count=0, left={}, right={})
        node["count"] += 1
    return root["count"]


@shaped(
    {
        "random": "n^2",
        "sorted": "n^2",
        "reversed": "n^2",
        "all-equal": "n",
        "few-distinct": "n",
        "nearly-sorted": "n^2",
    }
)
def frequency_table(values: list[int]):
    """One scan of the list for each distinct value."""
    return {value: values.count(value) for value in set(values)}


@shaped({"random": "n log n", "sorted": "n^2", "reversed": "n", "all-equal": "n^2"})
def price_spans(values: list[int]):
    """Looks back to the nearest larger value: in random order, log n steps on average."""
    spans = []
    for i, value in enumerate(values):
        j = i - 1
        while j >= 0 and values[j] <= value:
            j -= 1
        spans.append(i - j)
    return spans


@shaped(
    {
        "random": "n",
        "sorted": "n",
        "reversed": "n",
        "all-equal": "1",
        "few-distinct": "1",
        "nearly-sorted": "n",
    }
)
def first_repeat(values: list[int]):
    seen = set()
    for value in values:
        if value in seen:
            return value
        seen.add(value)
    return None


@shaped({"random": "n", "all-equal": "n^2"})
def count_palindromes(text: str):
    """Expands around each centre, which stops almost at once in random text."""
    count = 0
    for centre in range(2 * len(text) - 1):
        left, right = centre // 2, (centre + 1) // 2
        while left >= 0 and right < len(text) and text[left] == text[right]:
            count += 1
            left -= 1
            right += 1
    return count


@shaped({"random": "n", "all-equal": "n^2"})
def prefix_match_lengths(text: str):
    """Compares each suffix with the start of the text, letter by letter."""
    lengths = []
    for start in range(1, len(text)):
        length = 0
        while start + length < len(text) and text[length] == text[start + length]:
            length += 1
        lengths.append(length)
    return lengths
