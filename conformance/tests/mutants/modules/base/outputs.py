"""The calls of write_cpp (spec/cpp.md)."""

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import tensor_of
from mutants.modules.base.model import Instance

FIRST_ADDRESS = 94_000_000_000_000


def archive_of(keys, **roles):
    return Instance(None, dict(keys), **roles)


class OutputArchives:
    sink = None
    layout_version = "1.5.0"

    def call_write_via(self, sink):
        self.sink = sink

    def requested(self, value, storages):
        self.take_storages(storages)
        return self.value_of(value)

    def write_cpp(self, root):
        sources = self.declare_all(root)
        self.write_archive(self.script_records(root, sources))

    def vector_archive(self, tensors):
        keys = {str(index): tensor for index, tensor in enumerate(tensors)}
        return archive_of(keys, parameters=list(keys))

    def call_save_tensor(self, value, storages):
        self.write_cpp(self.vector_archive([self.requested(value, storages)]))

    def call_save_vector(self, value, storages):
        self.write_cpp(self.vector_archive(self.requested(value, storages)))

    def is_saved(self, module, name, value):
        return value is not None

    def module_archive(self, module):
        keys = {
            name: self.module_archive(value) if isinstance(value, Instance) else value
            for name, value in module.attributes.items()
            if self.is_saved(module, name, value)
        }
        roles = {"parameters": module.parameters, "buffers": module.buffers}
        return archive_of(keys, **{k: [n for n in v if n in keys] for k, v in roles.items()})

    def call_save_module(self, value, storages):
        self.write_cpp(self.module_archive(self.requested(value, storages)))

    def call_save_archive(self, value, storages):
        self.write_cpp(self.requested(value, storages))

    def call_pickle_save(self, value, storages):
        self.write_archive(self.checkpoint_records(self.requested(value, storages)))

    def checkpoint_records(self, value):
        return self.pickle_records("data", value)

    # Optimizers

    def size_value(self, size):
        return tensor_of(size.to_bytes(8, "little"), DTYPES["int64"], ())

    def series(self, name, items):
        keys = {f"{name}/{index}": item for index, item in enumerate(items)}
        return {f"{name}/size": self.size_value(len(items))} | keys

    def parameter_key(self, group, place, position):
        return str(FIRST_ADDRESS + 64 * position)

    def field_values(self, fields):
        return {name: self.value_of(node) for name, node in fields.items()}

    def group_keys(self, keys, options):
        return self.series("params", keys) | {"options": archive_of(self.field_values(options))}

    def state_keys(self, keys, states):
        pairs = zip(keys, states, strict=True)
        return {key: archive_of(self.field_values(s)) for key, s in pairs if s is not None}

    def optimizer_keys(self, optimizer):
        keys, groups = [], []
        for group, size in enumerate(optimizer["groups"]):
            own = [self.parameter_key(group, place, len(keys) + place) for place in range(size)]
            keys += own
            groups.append(own)
        states = archive_of(self.state_keys(keys, optimizer["state"]))
        archives = [*map(archive_of, map(self.group_keys, groups, optimizer["options"]))]
        return {
            "pytorch_version": self.layout_version,
            "state": states,
            "param_groups": archive_of(self.series("param_groups", archives)),
        }

    def call_save_optimizer(self, value, storages):
        self.take_storages(storages)
        self.write_cpp(archive_of(self.optimizer_keys(value)))
