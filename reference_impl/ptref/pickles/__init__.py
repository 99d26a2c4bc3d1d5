"""The pickle format, as data: nothing that a pickle names is imported or called."""
