"""Loading an optimizer, in either layout (spec/optimizers.md)."""

from mutants.checkpoints.base.model import Tensor
from mutants.errors import require
from mutants.modules.base.model import Instance

_ADAM_LISTS = {
    "step_buffers": "step",
    "exp_average_buffers": "exp_avg",
    "exp_average_sq_buffers": "exp_avg_sq",
    "max_exp_average_sq_buffers": "max_exp_avg_sq",
}
OLD_LISTS = {
    "SGD": {"momentum_buffers": "momentum_buffer"},
    "Adagrad": {"sum_buffers": "sum", "step_buffers": "step"},
    "Adam": _ADAM_LISTS,
    "AdamW": _ADAM_LISTS,
    "RMSprop": {
        "square_average_buffers": "square_avg",
        "momentum_buffers": "momentum_buffer",
        "grad_average_buffers": "grad_avg",
    },
}


class Optimizers:
    old_lists = OLD_LISTS

    def call_load_optimizer(self, kind, groups):
        archive = self.root()
        if self.is_new_layout(archive):
            self.check_layout_version(self.value_at(archive, "pytorch_version"))
            states, options = self.new_layout(archive, groups)
        else:
            states, options = self.old_states(archive, kind, sum(groups)), [{}] * len(groups)
        return {"state": [*map(self.graphs, states)], "options": [*map(self.graphs, options)]}

    def graphs(self, fields):
        return fields and {name: self.graph(value) for name, value in fields.items()}

    def is_new_layout(self, archive):
        return self.has_key(archive, "pytorch_version")

    def check_layout_version(self, version):
        require(version == "1.5.0", "an unknown version")

    def scalar(self, tensor):
        return self.numbers(tensor).item()

    def series(self, archive, name, kind):
        size = self.scalar(self.needed(archive, f"{name}/size", Tensor))
        return [self.needed(archive, f"{name}/{index}", kind) for index in range(size)]

    # The new layout

    def state_key(self, text):
        return text

    def states_by_key(self, archive):
        pairs = self.keys_of(self.needed(archive, "state", Instance)).items()
        return {self.state_key(key): self.state_fields(state) for key, state in pairs}

    def state_fields(self, state):
        return dict(self.keys_of(state))

    def options_of(self, group):
        return dict(self.keys_of(self.needed(group, "options", Instance)))

    def groups_of(self, archive):
        return self.series(self.needed(archive, "param_groups", Instance), "param_groups", Instance)

    def assigned(self, states, keys):
        return [states.get(self.state_key(key)) for key in keys]

    def check_counts(self, found, wanted):
        require(found == wanted, "other groups")

    def new_layout(self, archive, counts):
        states, groups = self.states_by_key(archive), self.groups_of(archive)
        keys = [self.series(group, "params", str) for group in groups]
        self.check_counts([*map(len, keys)], counts)
        every_key = [key for each in keys for key in each]
        return self.assigned(states, every_key), [*map(self.options_of, groups)]

    # The old layout

    def old_field(self, field, tensor):
        if field == "step":
            return int(self.scalar(tensor))
        return float(self.scalar(tensor)) if field in ("t", "prev_loss") else tensor

    def old_lbfgs(self, archive):
        names = ("d", "t", "H_diag", "prev_flat_grad", "prev_loss")
        state = {name: self.old_field(name, self.needed(archive, name, Tensor)) for name in names}
        return state | {k: self.series(archive, k, Tensor) for k in ("old_dirs", "old_stps")}

    def old_columns(self, archive, kind):
        pairs = self.old_lists[kind].items()
        return {field: self.series(archive, name, Tensor) for name, field in pairs}

    def old_state(self, columns, index):
        found = {field: items[index] for field, items in columns.items() if index < len(items)}
        return {field: self.old_field(field, item) for field, item in found.items()} or None

    def old_states(self, archive, kind, count):
        if kind == "LBFGS":
            return [self.old_lbfgs(archive)] + [None] * (count - 1)
        columns = self.old_columns(archive, kind)
        return [self.old_state(columns, index) for index in range(count)]
