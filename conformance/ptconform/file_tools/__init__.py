"""The commands on a user's own files: `check`, `inspect` and `convert`, each in a folder.

All three start from `opening`, which reads a file of any format into its saves. The other modules
here find what is wrong with a save's data, for `check` and `convert` alike. Nothing here prints.
"""
