"""Linters, packaging and build systems."""

import ast
import configparser
import functools
import hashlib
import io
import itertools
import random
import re
import tokenize
from bisect import bisect_left
from collections import Counter, OrderedDict
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from ..case import case
from ..makers import TEAMS, identifiers, word


@functools.total_ordering
class Version:
    PATTERN = re.compile(r"(\d+)\.(\d+)\.(\d+)(?:rc(\d+))?")

    def __init__(self, text):
        *release, candidate = self.PATTERN.fullmatch(text).groups()
        self.text = text
        self.release = tuple(map(int, release))
        self.candidate = None if candidate is None else int(candidate)

    def _key(self):
        return self.release, self.candidate is None, self.candidate or 0

    def __eq__(self, other):
        return self._key() == other._key()

    def __lt__(self, other):
        return self._key() < other._key()


def release_history(n):
    return [f"{i // 100}.{i // 10 % 10}.{i % 10}" for i in range(n)]


def shuffled_tags(n):
    tags = [f"v{text}{random.choice(('', '', 'rc1', 'rc2'))}" for text in release_history(n)]
    return random.sample(tags, n)


@case("log n", release_history)
def upgrade_distances(releases):
    """Five binary searches, which parse only the versions that they visit."""
    pins = [releases[len(releases) * sixth // 6] for sixth in range(1, 6)]
    return {
        pin: len(releases) - 1 - bisect_left(releases, Version(pin), key=Version) for pin in pins
    }


@case("n log n", shuffled_tags)
def newest_tags_first(tags):
    versions = sorted((Version(tag.removeprefix("v")) for tag in tags), reverse=True)
    return [version.text for version in versions]


def _digest(*parts):
    return hashlib.sha256(b"".join(parts)).digest()


class MerkleLog:
    def __init__(self, entries):
        self.levels = [[_digest(entry.encode()) for entry in entries]]
        while len(level := self.levels[-1]) > 1:
            if len(level) % 2:
                level.append(level[-1])
            self.levels.append([_digest(*level[i : i + 2]) for i in range(0, len(level), 2)])

    def proof(self, index):
        for level in self.levels[:-1]:
            yield index % 2, level[index ^ 1]
            index //= 2


def artefact_log(n):
    return MerkleLog(identifiers(n))


@case("log n", artefact_log)
def check_inclusion(log):
    """One hash for each level of the tree."""
    index = len(log.levels[0]) // 3
    value = log.levels[0][index]
    for on_right, sibling in log.proof(index):
        value = _digest(sibling, value) if on_right else _digest(value, sibling)
    return value == log.levels[-1][0]


def handler_source(n):
    bodies = (
        "    return lookup(event, {})\n",
        "    if event.size > {}:  # noqa\n        log.warn('large')\n    return event\n",
        "    return [part * {} for part in event.parts]  # scaled\n",
    )
    return "".join(
        f"def handler_{i}(event):\n{random.choice(bodies).format(random.randrange(999))}\n"
        for i in range(n)
    )


class Moderniser(ast.NodeTransformer):
    def visit_Attribute(self, node):
        self.generic_visit(node)
        if node.attr == "warn":
            return ast.copy_location(ast.Attribute(node.value, "warning", node.ctx), node)
        return node


@case("n", handler_source)
def modernise_logging_calls(source):
    return ast.unparse(ast.fix_missing_locations(Moderniser().visit(ast.parse(source))))


@case("n", handler_source)
def strip_comments(source):
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return tokenize.untokenize(token for token in tokens if token.type != tokenize.COMMENT)


@dataclass(frozen=True)
class Finding:
    line: int
    column: int
    message: str

    @classmethod
    def at(cls, source, offset, message):
        return cls(
            source.count("\n", 0, offset) + 1, offset - source.rfind("\n", 0, offset), message
        )

    def __str__(self):
        return f"{self.line}:{self.column}: {self.message}"


@case("n^2", handler_source)
def report_magic_numbers(source):
    """Each finding counts newlines from the start of the file."""
    return [
        str(Finding.at(source, match.start(), f"unnamed constant {match[0]}"))
        for match in re.finditer(r"\b\d{2,}\b", source)
    ]


def worker_config(n):
    sections = (
        f"[worker{i}]\nqueue = {word(random)}\nthreads = {random.randint(1, 16)}\n"
        "log = ${paths:logs}/${queue}.log\n" + random.choice(("", "enabled = no\n"))
        for i in range(n)
    )
    return "[DEFAULT]\nenabled = yes\n[paths]\nroot = app\nlogs = ${root}/log\n" + "".join(sections)


@case("n", worker_config)
def worker_command_lines(text):
    parser = configparser.ConfigParser(interpolation=configparser.ExtendedInterpolation())
    parser.read_string(text)
    return [
        f"work --queue {section['queue']} -j {section.getint('threads')} --log {section['log']}"
        for name, section in parser.items()
        if name.startswith("worker") and section.getboolean("enabled")
    ]


def changed_files(n):
    return [
        f"src/{random.choice(TEAMS)}/part{random.randrange(30)}/{word(random)}_{i}.py"
        for i in range(n)
    ]


class Owners:
    def __init__(self, rules, capacity=64):
        self._rules = rules
        self._capacity = capacity
        self._cache = OrderedDict()

    def of(self, path):
        folder = path.parent
        if folder not in self._cache:
            self._cache[folder] = [
                team for root, team in self._rules if folder.is_relative_to(root)
            ]
            if len(self._cache) > self._capacity:
                self._cache.popitem(last=False)
        self._cache.move_to_end(folder)
        return self._cache[folder]


@case("n", changed_files)
def review_load(paths):
    """Six rules and paths of fixed depth, so a cache miss has a fixed cost."""
    owners = Owners([(PurePosixPath("src", team), team) for team in TEAMS])
    return Counter(team for path in paths for team in owners.of(PurePosixPath(path)))


def assignments(n):
    return "".join(f"field_{i} = field_{random.randrange(i + 1)} + {i}\n" for i in range(n))


@dataclass(frozen=True)
class Scope:
    bindings: dict

    def bind(self, name, line):
        return replace(self, bindings={**self.bindings, name: line})

    def unbound(self, node):
        names = (child.id for child in ast.walk(node) if isinstance(child, ast.Name))
        return [name for name in names if name not in self.bindings]


@case("n^2", assignments)
def used_before_assignment(source):
    """Each binding copies the dict of all earlier bindings."""
    scope = Scope({})
    problems = []
    for statement in ast.parse(source).body:
        problems.extend((statement.lineno, name) for name in scope.unbound(statement.value))
        scope = scope.bind(statement.targets[0].id, statement.lineno)
    return problems


def build_targets(n):
    return {f"lib{i}": [f"{word(random)}.c" for _ in range(random.randint(1, 5))] for i in range(n)}


def _objects(target, sources):
    return [str(PurePosixPath("build", target, name).with_suffix(".o")) for name in sources]


@case("n^2", build_targets)
def linker_inputs(targets):
    """sum() of lists copies everything gathered so far for each target."""
    return sum((_objects(*target) for target in targets.items()), [])  # noqa: RUF017


def feature_flags(n):
    return [f"feature{i}" for i in range(n)]


@case("exp", feature_flags)
def ci_matrix(flags):
    """Considers each of the 2^n settings of the flags."""
    jobs = Counter()
    for values in itertools.product((False, True), repeat=len(flags)):
        settings = dict(zip(flags, values, strict=True))
        if not (settings[flags[0]] and settings[flags[-1]]):
            jobs["large" if sum(values) > 3 else "small"] += 1
    return jobs


def import_graph(n):
    """Each of n modules imports the next, in a ring, and one other."""
    return {f"mod{i}": {f"mod{(i + 1) % n}", f"mod{random.randrange(n)}"} for i in range(n)}


class Distances:
    def __init__(self, graph):
        self.hops = {
            module: {other: 1 if other in imports else len(graph) + 1 for other in graph}
            for module, imports in graph.items()
        }

    def allow_via(self, middle):
        for row in self.hops.values():
            for other, onward in self.hops[middle].items():
                row[other] = min(row[other], row[middle] + onward)


@case("n^3", import_graph)
def shortest_import_cycles(graph):
    """Floyd-Warshall over dicts."""
    distances = Distances(graph)
    for module in graph:
        distances.allow_via(module)
    return {module: distances.hops[module][module] for module in graph}
