"""The mutants, by the chapter that they break."""
