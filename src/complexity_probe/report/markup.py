"""Builds HTML in which every string is text unless it was built here."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeAlias

from .console import text

Content: TypeAlias = "str | Iterable[Content] | None"

_VOID = ("img", "meta", "br")


class Markup(str):
    """HTML that needs no more escaping."""


def join(*parts: Content) -> Markup:
    return Markup("".join(map(_html, parts)))


def _html(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return escape(text(content).plain)
    return join(*content or ())


def tag(name: str, /, *children: Content, **attributes: str) -> Markup:
    """An element, less its empty attributes. `class_` is class, and `http_equiv` http-equiv."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_html(value)}"'
        for key, value in attributes.items()
        if value
    )
    end = "" if name in _VOID else f"{join(*children)}</{name}>"
    return Markup(f"<{name}{written}>{end}")


def table(rows: Iterable[Sequence[Content]], header: Sequence[str] = (), kind: str = "") -> Markup:
    """A table that scrolls by itself where the screen is too narrow for it."""
    head = tag("thead", tag("tr", (tag("th", title) for title in header))) if header else None
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body, class_=kind), class_="scroll")


def image(content: bytes, media_type: str, description: str) -> Markup:
    source = Markup(f"data:{media_type};base64,{base64.b64encode(content).decode()}")
    return tag("img", src=source, alt=description)


def badge(status: str | None, outcome: str | None = None) -> Markup:
    """`status` in the colour of `outcome`, or else in its own."""
    return tag("span", status.upper(), class_=f"badge {outcome or status}") if status else Markup()
