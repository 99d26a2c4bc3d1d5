"""Modules: TorchScript archives, the archives of the C++ API, and flatbuffer modules."""
