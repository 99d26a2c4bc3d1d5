"""Short names for the ops on which a mutant or a legal variant of this family is tried."""

TENSORS, MODULE, CPP = "tensors", "read_module", "read_cpp"
RESAVE, FLAT, SAVE_CPP = "write_module", "write_flatbuffer", "write_cpp"
BOTH = (TENSORS, MODULE)
