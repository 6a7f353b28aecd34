"""Accidental quadratics in developer tools: a cheap step in C behind costly work per item."""

import ast
import html
import posixpath
import random
import re
import shlex
import textwrap
from pathlib import PurePosixPath
from urllib.parse import quote

from ..case import case
from ..makers import word, words


def settings_module(n):
    return "".join(f"{word(random)}_{i} = [{i}, '{word(random)}']\n" for i in range(n))


def source_paths(n):
    return [f"src/{word(random)}/../{word(random)}/unit_{i:07d}.c" for i in range(n)]


def recipe_lines(n):
    return [f"cc -c '{name}.c'" for name in words(n)]


def option_help(n):
    return [(f"--{word(random)}-{i}", " ".join(words(14))) for i in range(n)]


def collected_node_ids(n):
    return [f"suite/{word(random)}/test_{word(random)}.py::test_{i:07d}[a b]" for i in range(n)]


def constant_definitions(n):
    """Each of n constants but the first is defined from an earlier one."""
    later = [(f"c{i}", f"c{random.randrange(i)} + {random.randrange(9)}") for i in range(1, n)]
    return [("c0", "1"), *later]


def declaration_lines(n):
    return [f"def f{i}({word(random)}_a, {word(random)}_b=1): ..." for i in range(n)]


@case("n^2", settings_module)
def settings_with_line_numbers(source):
    """Each line number is found by counting newlines from the top."""
    found = []
    for match in re.finditer(r"^(\w+) = (.*)$", source, re.MULTILINE):
        value = ast.literal_eval(match[2])
        found.append((source.count("\n", 0, match.start()) + 1, match[1], value))
    return found


@case("n^2", source_paths)
def object_file_table(paths):
    """`index` scans up to the path in hand."""
    table = []
    for path in paths:
        source = PurePosixPath(posixpath.normpath(path))
        target = "build" / source.relative_to("src").with_suffix(".o")
        table.append((paths.index(path), str(source), str(target)))
    return table


@case("n^2", recipe_lines)
def expand_recipe_queue(lines):
    """`pop(0)` shifts every waiting line."""
    waiting = list(lines)
    commands = []
    while waiting:
        match = re.fullmatch(r"(\w+) (-\w) '(.*)'", waiting.pop(0))
        program, flag, source = match.groups()
        target = posixpath.splitext(source)[0] + ".o"
        commands.append(shlex.join([program, flag, source, "-o", target]))
    return commands


@case("n^2", option_help)
def render_option_reference(options):
    """The page is held in a dict, so `+=` cannot extend it in place and copies it."""
    page = {"title": "Options", "body": ""}
    for flag, description in options:
        wrapped = textwrap.fill(html.escape(description), 50, subsequent_indent="  ")
        page["body"] += f"<dt>{html.escape(flag)}</dt>\n<dd>{wrapped}</dd>\n"
    return page


@case("n^2", collected_node_ids)
def collect_report_rows(identifiers):
    """Adding to a tuple copies it."""
    rows = ()
    for identifier in identifiers:
        file, _, name = identifier.partition("::")
        module = ".".join(PurePosixPath(file).with_suffix("").parts)
        rows += ((module, html.escape(name), quote(identifier, safe="")),)
    return rows


@case("n^2", constant_definitions)
def fold_constants(definitions):
    """Each expression gets its own merged copy of everything defined so far."""
    predefined = {"DEBUG": 0}
    known = {}
    for name, text in definitions:
        scope = predefined | known
        total = 0
        for node in ast.walk(ast.parse(text, mode="eval")):
            if isinstance(node, ast.Name):
                total += scope[node.id]
            elif isinstance(node, ast.Constant):
                total += node.value
        known[name] = total
    return known


@case("n^2", declaration_lines)
def number_stub_declarations(lines):
    """`max` scans every number given out so far."""
    numbered = {}
    for line in lines:
        function = ast.parse(line).body[0]
        numbered[max(numbered, default=0) + 1] = f"{function.name}({ast.unparse(function.args)})"
    return numbered
