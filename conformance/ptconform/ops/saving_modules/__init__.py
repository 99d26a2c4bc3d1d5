"""The write_module, write_flatbuffer and write_cpp ops."""
