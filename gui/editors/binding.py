"""How a control is tied to the scenario."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from noisycoin.model.blocks.paths import Changes, Parameter, parameter, value_at
from noisycoin.model.blocks.scenario import Scenario


@dataclass(frozen=True)
class Binding:
    """A value in the scenario, or one derived from it, such as a prior's mean."""

    name: str
    """The control's `objectName`. It starts with the block that the value comes from."""
    declared: Parameter
    read: Callable[[Scenario], Any]
    write: Callable[[Scenario, Any], Changes]
    also_follows: tuple[str, ...] = ()
    """Other top-level blocks that `read` looks at."""

    def but(self, **declared: Any) -> "Binding":
        """A copy with a different label, slider range or the like."""
        return replace(self, declared=replace(self.declared, **declared))


def bound(target: str | Binding) -> Binding:
    """The binding of the value at a path. A binding is returned as it is."""
    if isinstance(target, Binding):
        return target
    return Binding(
        target,
        parameter(target),
        lambda scenario: value_at(scenario, target),
        lambda _, value: {target: value},
    )
