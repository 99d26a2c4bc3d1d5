"""The words in the lines that save an export, on real PyTorch, for `capture.py` and the tests."""

from __future__ import annotations

from typing import Any, Sequence

import torch


class Holder(torch.nn.Module):  # type: ignore[misc]
    def forward(self, x: Any) -> Any:
        # An export leaves out a constant that the graph does not use. Before 2.8, a non-persistent
        # buffer is left out too.
        results = [x]
        for steps in self.used:
            found = self
            for step in steps:
                found = getattr(found, step)
            results.append(found.clone())
        return results


def exported(
    tensors: dict[str, Any], constants: Sequence[str] = (), non_persistent: Sequence[str] = ()
) -> Any:
    """The program of a module that has these tensors. Those that are no Parameters are buffers."""
    root = Holder()
    root.used = [dotted.split(".") for dotted in (*constants, *non_persistent)]
    for dotted, tensor in tensors.items():
        path, _, name = dotted.rpartition(".")
        module = root
        for step in filter(None, path.split(".")):
            if not hasattr(module, step):
                module.add_module(step, torch.nn.Module())
            module = getattr(module, step)
        if isinstance(tensor, torch.nn.Parameter):
            module.register_parameter(name, tensor)
        elif dotted in constants:
            setattr(module, name, tensor)
        else:
            module.register_buffer(name, tensor, persistent=dotted not in non_persistent)
    program = torch.export.export(root, (torch.ones(1),))
    for node in program.graph.nodes:
        node.meta.pop("stack_trace", None)  # It has paths of the machine.
    return program


def save_models(models: dict[str, Any], file: Any, **kinds: Sequence[str]) -> None:
    from torch.export.pt2_archive._package import package_pt2

    programs = {name: exported(tensors, **kinds) for name, tensors in models.items()}
    package_pt2(file, exported_programs=programs)
