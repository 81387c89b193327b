"""Checks the input on stdin against input.spec, which description.json holds in parsed form."""

from __future__ import annotations

import json
import math
import operator
import re
import sys
from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from typing import Any

# A value is a text, or a number as (units, decimals): 1.50 is (150, 2).
Value = Any
NUMBER = re.compile(r"(-?)([0-9]+)(?:\.([0-9]+))?")
WHOLE_NUMBER = re.compile(r"(-?)([0-9]+)()")
BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
LARGEST_PRIME, MOST_BITS, MOST_EMPTY_ROUNDS = 10**12, 333_333, 10**6
# What cannot be worked out, such as a division by zero, does not hold.
UNKNOWN = (ArithmeticError, LookupError, TypeError)


class Unfit(Exception):
    pass


def tagged(item: Any) -> tuple[str, Any]:
    return (item, None) if isinstance(item, str) else next(iter(item.items()))


def units(value: Value, decimals: int = 0, up: bool = False) -> int:
    own: int = value[0]
    scale: int = 10 ** abs(decimals - value[1])
    if decimals >= value[1]:
        return own * scale
    return -(-own // scale) if up else own // scale


def aligned(one: Value, other: Value) -> tuple[int, int, int]:
    decimals = max(one[1], other[1])
    return units(one, decimals), units(other, decimals), decimals


def order(one: Value, other: Value) -> int:
    """0, 1 or 2 for less, equal or greater."""
    if not isinstance(one, str):
        one, other, _ = aligned(one, other)
    return int(one >= other) + int(one > other)


def arithmetic(name: str, one: Value, other: Value) -> Value:
    a, b, decimals = aligned(one, other)
    if name == "Multiply":
        return one[0] * other[0], one[1] + other[1]
    if name == "Power":
        if other[1] or other[0] < 0 or (abs(one[0]).bit_length() - 1) * other[0] > MOST_BITS:
            raise ArithmeticError
        return one[0] ** other[0], one[1] * other[0]
    if name == "Divide":
        return a * 10**decimals // b, decimals
    return {"Add": operator.add, "Subtract": operator.sub, "Remainder": operator.mod}[name](a, b), decimals


def open_lists(expr: Any) -> list[Any]:
    """The lists that no function takes as a whole, so that it has a value for each item."""
    kind, parts = tagged(expr)
    if kind == "List":
        return [parts]
    by_item = kind == "Binary" or kind == "Call" and (
        parts[0] in ("Abs", "Len", "Letter", "Gcd", "Prime") or parts[0] in ("Min", "Max") and len(parts[1]) > 1)
    inner = [parts[1]] if kind == "Item" else parts[1] if by_item else []
    return [found for part in inner for found in open_lists(part)]


def is_balanced(text: str) -> bool:
    waiting = []
    for letter in text:
        if letter in BRACKETS:
            waiting.append(BRACKETS[letter])
        elif letter in BRACKETS.values() and (not waiting or waiting.pop() != letter):
            return False
    return not waiting


def is_acyclic(edges: list[tuple[int, int]]) -> bool:
    onward: dict[int, list[int]] = {}
    waiting = dict.fromkeys((vertex for edge in edges for vertex in edge), 0)
    for start, end in edges:
        onward.setdefault(start, []).append(end)
        waiting[end] += 1
    free = [vertex for vertex, count in waiting.items() if count == 0]
    while free:
        for end in onward.get(free.pop(), []):
            waiting[end] -= 1
            free += [end] * (waiting[end] == 0)
    return not any(waiting.values())


def has_shape(shape: str, vertices: int, edges: list[tuple[int, int]]) -> bool:
    if not all(0 <= vertex < vertices for edge in edges for vertex in edge):
        return False
    if shape == "Simple":
        return len({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]}) == len(edges)
    if shape == "Acyclic":
        return is_acyclic(edges)
    parents: dict[int, int] = {}

    def root(vertex: int) -> int:
        while vertex in parents:
            parents[vertex] = parents.get(parents[vertex], parents[vertex])
            vertex = parents[vertex]
        return vertex

    for one, other in edges:
        one, other = root(one), root(other)
        if one != other:
            parents[one] = other
    is_forest, is_connected = len(parents) == len(edges), len(parents) + 1 >= vertices
    return {"Forest": is_forest, "Connected": is_connected, "Tree": is_forest and len(edges) + 1 == vertices}[shape]


class Reader:
    def __init__(self, spec: Any, text: str) -> None:
        self.fields, self.text, self.at, self.is_line_open, self.empty_rounds = spec["fields"], text, 0, False, 0
        self.kinds = [tagged(field["kind"]) for field in self.fields]
        self.letters = [re.compile(f"[{re.escape(''.join(parts[0]))}]*" if kind == "Text" else "")
                        for kind, parts in self.kinds]
        self.columns: list[list[Value]] = [[] for _ in self.fields]
        self.marks = [0] * spec["marks"]

    def items(self, named: Any) -> list[Value]:
        return self.columns[named["field"]][self.marks[named["mark"]]:]

    def item(self, named: Any, place: int) -> Value:
        if place < 0:
            raise LookupError
        return self.columns[named["field"]][self.marks[named["mark"]] + place]

    def each(self, expr: Any) -> list[Value]:
        lists = open_lists(expr)
        return [self.value(expr, place) for place in range(len(self.items(lists[0])) if lists else 1)]

    def value(self, expr: Any, place: int = 0) -> Value:
        kind, parts = tagged(expr)
        if kind == "Number":
            return int(parts[0]), parts[1]
        if kind == "Field":
            return self.columns[parts][-1]
        if kind == "Text":
            return parts
        if kind == "List":
            return self.item(parts, place)
        if kind == "Item":
            return self.item(parts[0], units(self.value(parts[1], place)) - 1)
        name, detail = tagged(parts[0])
        if kind == "Call":
            found = self.call(name, detail, parts[1], place)
            return (int(found), 0) if isinstance(found, int) else found
        left = self.value(parts[1][0], place)
        if name in ("And", "Or"):
            return left if bool(left[0]) == (name == "Or") else self.value(parts[1][1], place)
        right = self.value(parts[1][1], place)
        return (int(detail[order(left, right)]), 0) if name == "Compare" else arithmetic(name, left, right)

    def call(self, name: str, detail: Any, arguments: list[Any], place: int) -> Value:
        lists = [argument["List"] for argument in arguments if "List" in argument]
        if name in ("Abs", "Len", "Letter", "Gcd", "Prime") or name == "Distinct" and not lists:
            return self.of_values(name, [self.value(argument, place) for argument in arguments])
        if name == "Distinct":
            columns = [self.items(named) for named in lists]
            rows = range(min(map(len, columns)))
            return len({tuple(column[row] for column in columns) for row in rows}) == len(rows)
        if name == "Graph":
            starts, ends = (self.vertices(named, lists[0]) for named in lists)
            edges = [(starts[at], ends[at]) for at in range(min(len(starts), len(ends)))]
            return has_shape(detail, max(0, units(self.value(arguments[0]))), edges)
        if name in ("Min", "Max"):
            all_ = self.each(arguments[0]) if len(arguments) == 1 else [self.value(it, place) for it in arguments]
            return reduce(lambda best, it: it if order(it, best) == (0 if name == "Min" else 2) else best, all_)
        items = self.each(arguments[0])
        if name == "Sum":
            return reduce(lambda total, it: arithmetic("Add", total, it), items, (0, 0))
        if name == "Count":
            wanted = self.value(arguments[1], place)
            named = map(int, re.findall(r'"[Ff]ield": (\d+)', json.dumps(arguments[0])))
            in_parts = isinstance(wanted, str) and all(self.kinds[field][0] != "Words" for field in named)
            return sum(it.count(wanted) if in_parts else order(it, wanted) == 1 for it in items)
        if name == "Ordered":
            return all(detail[order(items[at - 1], items[at])] for at in range(1, len(items)))
        if name == "Framed":
            edge = "".join(items[:1] + items[-1:] + [row[0] + row[-1] for row in items])
            return set(edge) <= {self.value(arguments[1])}
        if name == "Covers":
            low, high = self.bounds(lists[0]["field"])
            return len(set(items)) == max(0, high - low + 1)
        if name == "Permutation":
            return sorted(self.vertices(lists[0], lists[0])) == list(range(len(items)))
        if name == "Symmetric":
            cells = "".join(it for it in items if isinstance(it, str)) or items
            side = math.isqrt(len(cells))
            return side * side == len(cells) and all(
                cells[at] == cells[at % side * side + at // side] for at in range(len(cells)))
        return {"Balanced": all(map(is_balanced, items))}[name]

    @staticmethod
    def of_values(name: str, values: list[Value]) -> Value:
        first = values[0]
        if name == "Distinct" and len(values) > 1:
            return all(order(it, other) != 1 for at, it in enumerate(values) for other in values[:at])
        if name == "Letter" and units(values[1]) < 1 or name == "Prime" and units(first) > LARGEST_PRIME:
            raise LookupError
        functions: dict[str, Callable[[], Value]] = {
            "Abs": lambda: (abs(first[0]), first[1]),
            "Len": lambda: len(first),
            "Letter": lambda: first[units(values[1]) - 1],
            "Gcd": lambda: math.gcd(*aligned(first, values[1])[:2]),
            "Prime": lambda: units(first) > 1 and all(units(first) % n for n in range(2, math.isqrt(units(first)) + 1)),
            "Distinct": lambda: len(set(first)) == len(first),
        }
        return functions[name]()

    def vertices(self, named: Any, numbered_as: Any) -> list[int]:
        """Counted from 0."""
        kind, parts = self.kinds[numbered_as["field"]]
        first = int(kind != "Number" or parts[0].get("Number", [""])[0] != "0")
        return [it[0] - first for it in self.items(named)]

    def bounds(self, field: int) -> tuple[int, int]:
        """Of a number in its own units, or of a string's length."""
        kind, parts = self.kinds[field]
        if kind == "Text":
            low, high = self.value(parts[1]["least"]), self.value(parts[1]["most"] or parts[1]["least"])
            return max(0, units(low, up=True)), units(high)
        decimals = parts[2]["decimals"]
        return units(self.value(parts[0]), decimals, up=True), units(self.value(parts[1]), decimals)

    def require(self, holds: object, wanted: str) -> None:
        if not holds:
            raise Unfit(wanted)

    def block(self, block: Any) -> None:
        for named in block["lists"]:
            self.marks[named["mark"]] = len(self.columns[named["field"]])
        self.steps(block["steps"])

    def steps(self, steps: Iterable[Any]) -> None:
        for kind, parts in map(tagged, steps):
            try:
                if kind == "Field":
                    self.field(parts)
                elif kind == "Line":
                    self.line(parts[0])
                elif kind == "Repeat":
                    self.repeat(parts)
                elif kind == "Either":
                    self.either(parts[1])
                else:
                    self.require(self.value(parts["condition"])[0], parts["written"]["text"])
            except UNKNOWN:
                raise Unfit("a bound or a rule that can be worked out") from None

    def line(self, parts: list[Any]) -> None:
        start = self.at
        self.steps(parts)
        for part in parts:
            if "Field" in part and self.fields[part["Field"]]["looks_ahead"]:
                self.check_bounds(part["Field"])
        self.require(self.text.startswith("\n", self.at) or start < self.at == len(self.text), "the end of the line")
        self.at, self.is_line_open = min(self.at + 1, len(self.text)), False

    def field(self, number: int) -> None:
        field, (kind, parts), text = self.fields[number], self.kinds[number], self.text
        wanted, (joins_before, joins_after) = field["written"]["text"], field["is_joined"]
        if self.is_line_open and not joins_before:
            self.require(text.startswith(" ", self.at), wanted)
            self.at += 1
        self.is_line_open, at = True, self.at

        def ends(end: int) -> bool:
            return bool(joins_after) or text[end:end + 1] in ("", " ", "\n")

        value: Value
        if kind == "Number":
            value, end = self.number(parts[2], wanted)
        elif kind == "Words":
            fitting = [word for word in parts if text.startswith(word, at) and ends(at + len(word))]
            self.require(fitting, wanted)
            value = max(fitting, key=len)
            end = at + len(value)
        else:
            try:
                most = at + max(0, self.bounds(number)[1]) if joins_after else len(text)
            except UNKNOWN:
                most = len(text)
            found = self.letters[number].match(text, at, min(most, len(text)))
            value = found[0] if found else ""
            end = at + len(value)
        self.require(ends(end), wanted)
        self.columns[number].append(value)
        if not field["looks_ahead"]:
            self.check_bounds(number)
        self.at = end

    def number(self, spelling: Any, wanted: str) -> tuple[Value, int]:
        decimals, width = spelling["decimals"], max(1, spelling["width"])
        found = (NUMBER if decimals else WHOLE_NUMBER).match(self.text, self.at)
        if not found:
            raise Unfit(wanted)
        sign, whole, fraction = found.groups("")
        self.require(len(whole) == width or len(whole) > width and whole[0] != "0", wanted)
        self.require(spelling["fewest_decimals"] <= len(fraction) <= decimals, wanted)
        own = int(sign + whole + fraction.ljust(decimals, "0"))
        self.require(own or not sign, wanted)
        return (own, decimals), found.end()

    def check_bounds(self, number: int) -> None:
        kind, value = self.kinds[number][0], self.columns[number][-1]
        if kind != "Words":
            low, high = self.bounds(number)
            measure = len(value) if kind == "Text" else value[0]
            self.require(low <= measure <= high, self.fields[number]["written"]["text"])

    def repeat(self, repeat: Any) -> None:
        length, last, text, wanted = repeat["length"], repeat["until"], self.text, repeat["written"]["text"] + " items"
        least, most = units(self.value(length["least"])), units(self.value(length["most"] or length["least"]))
        self.require(least <= most and most >= 0, wanted)
        is_counted, count = not repeat["is_in_a_line"] and length["most"] is None and last is None, 0
        while True:
            start, has_ended = self.at, self.at == len(text)
            if last is not None:
                self.require(not has_ended, last)
                is_over = text[start:start + len(last) + 1] in (last, last + "\n")
            else:
                is_over = length["most"] is None and count == most or has_ended or (
                    repeat["is_in_a_line"] and text[start] == "\n")
            if is_over and count >= least:
                break
            self.require(count < most and (is_counted or not is_over), wanted)
            count += 1
            if repeat["index"] is not None:
                self.columns[repeat["index"]].append((count, 0))
            self.block(repeat["body"])
            self.empty_rounds += self.at == start
            self.require(self.empty_rounds <= MOST_EMPTY_ROUNDS, wanted)
        self.at = min(len(text), self.at + (0 if last is None else len(last) + 1))

    def either(self, blocks: list[Any]) -> None:
        start, lengths = self.at, [len(column) for column in self.columns]
        for block in blocks:
            try:
                return self.block(block)
            except Unfit:
                self.at, self.is_line_open = start, False
                for at, length in enumerate(lengths):
                    del self.columns[at][length:]
        raise Unfit("one of the alternatives")


def fault(spec: Any, given: bytes) -> str | None:
    reader = Reader(spec, given.decode(errors="surrogateescape"))
    try:
        reader.block(spec["top"])
        reader.require(reader.at == len(reader.text), "the end of the input")
    except Unfit as unfit:
        line = reader.text.count("\n", 0, reader.at) + 1
        return f"line {line}: expected {unfit}"
    return None


if __name__ == "__main__":
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    sys.exit(fault(json.loads(Path(__file__).with_name("description.json").read_bytes()), sys.stdin.buffer.read()))
