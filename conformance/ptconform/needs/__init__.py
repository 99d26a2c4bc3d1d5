"""Which features of spec/features.yaml a file needs. The cases and `check` both ask here.

A file is a value in some form: `values` has the conditions on the first, and `forms` on the second.
Both answer in features of the op `tensors`, which `other_ops` translates.
"""
