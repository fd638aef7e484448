"""Steps and scheduled functions by name. Jobs and schedules store the name, so a function can move to any file.

A name and its arguments are stored data: changing either needs a migration.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Concatenate, Generic, ParamSpec

from django.conf import settings

from lexicon.errors import UserError
from lexicon.messages import message

_Arguments = ParamSpec("_Arguments")


@dataclass(frozen=True)
class Task:
    """A call that is yet to be made. Its arguments are stored as JSON."""

    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Registered(Generic[_Arguments]):
    name: str
    function: Callable[..., None]
    signature: inspect.Signature
    is_step: bool

    def task(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Task:
        return Task(self.name, self.signature.bind(*args, **kwargs).arguments)


REGISTRY: dict[str, Registered[Any]] = {}


def job_step(name: str) -> Callable[[Callable[Concatenate[Any, _Arguments], None]], Registered[_Arguments]]:
    """Registers a function whose first argument is the RunningStep. Its name needs a label in labels.py."""
    return lambda function: _register(name, function, is_step=True)


def scheduled(name: str) -> Callable[[Callable[_Arguments, None]], Registered[_Arguments]]:
    """Registers a function that a schedule calls. It should be quick, and start a job for the real work."""
    return lambda function: _register(name, function, is_step=False)


def registered(name: str) -> Registered[Any]:
    for module in settings.STEP_MODULES:
        if name not in REGISTRY:
            import_module(module)
    if name not in REGISTRY:
        raise UserError(
            message("This Termloom has no step named %(name)s. Upgrade all workers to the same version.", name=name)
        )
    return REGISTRY[name]


def _register(name: str, function: Callable[..., None], is_step: bool) -> Registered[Any]:
    if name in REGISTRY and REGISTRY[name].function.__module__ != function.__module__:
        raise RuntimeError(f"Two functions are registered as {name}.")
    parameters = list(inspect.signature(function).parameters.values())[1 if is_step else 0 :]
    REGISTRY[name] = Registered(name, function, inspect.Signature(parameters), is_step)
    return REGISTRY[name]
