"""The flatbuffer module (spec/flatbuffer.md)."""
