"""Accidental quadratics in registries, scopes and schedulers, each behind a costly linear part."""

import configparser
import copy
import json
import logging
import random
import uuid
from collections import ChainMap
from urllib.parse import parse_qs, urlsplit

from ..case import case
from ..makers import word


def plugin_manifests(n):
    return [f"[plugin]\nname = {word(random)}{i}\nentry = {word(random)}:main\n" for i in range(n)]


def _plugin_section(manifest):
    parser = configparser.RawConfigParser()
    parser.read_string(manifest)
    return dict(parser["plugin"])


@case("n^2", plugin_manifests)
def discover_plugins(manifests):
    """The union copies the set of names seen so far."""
    seen, plugins = frozenset(), []
    for manifest in manifests:
        plugin = _plugin_section(manifest)
        if plugin["name"] not in seen:
            seen = seen | {plugin["name"]}
            plugins.append(plugin)
    return plugins


@case("n^2", plugin_manifests)
def configure_plugin_loggers(manifests):
    """`setLevel` clears the level cache of every logger that the manager holds."""
    manager = logging.Manager(logging.RootLogger(logging.WARNING))
    for manifest in manifests:
        manager.getLogger(_plugin_section(manifest)["name"]).setLevel(logging.INFO)
    return len(manager.loggerDict)


@case("n^2", plugin_manifests)
def layer_plugin_scopes(manifests):
    """Each plugin adds a scope, and a default is looked up through all of them."""
    scope, entries = ChainMap({"prefix": "plugins"}), []
    for manifest in manifests:
        scope = scope.new_child(_plugin_section(manifest))
        entries.append(f"{scope['prefix']}.{scope['entry']}")
    return entries


def pending_callbacks(n):
    return [f"/hooks/{word(random)}?event={word(random)}&attempt={i}" for i in range(n)]


@case("n^2", pending_callbacks)
def deliver_oldest_first(urls):
    """Each new iterator steps over the slots of all the entries deleted before it."""
    pending, delivered = dict(enumerate(urls)), []
    while pending:
        parts = urlsplit(pending.pop(next(iter(pending))))
        delivered.append((parts.path, parse_qs(parts.query)))
    return delivered


def task_specs(n):
    return [
        {"name": word(random), "priority": random.random(), "tags": [word(random), word(random)]}
        for _ in range(n)
    ]


@case("n^2", task_specs)
def register_by_priority(specs):
    """The list is sorted after each append, and sorting a nearly sorted list is linear."""
    priorities, tasks = [], {}
    for spec in specs:
        task = copy.deepcopy(spec)
        task["id"] = uuid.uuid5(uuid.NAMESPACE_OID, json.dumps(task, sort_keys=True))
        tasks[task["priority"]] = task
        priorities.append(task["priority"])
        priorities.sort()
    return [tasks[priority] for priority in priorities]
