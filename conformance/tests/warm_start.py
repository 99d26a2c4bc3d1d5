"""Runs the command line in forks of one process, so that hundreds of tests share its start-up.

Each line of input is a folder, a file for the output, and the arguments. The reply is the status.
"""

import gc
import importlib
import json
import os
import signal
import sys

from ptconform import cli
from ptconform.cases import loader

LONGEST_SECONDS = 400


def wait_for_a_job():
    """Returns only in a fork."""
    for line in sys.stdin:
        if not (child := os.fork()):
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


for name in cli.ptconform.list_commands(None):
    cli.ptconform.get_command(None, name)
loader.bundled_cases()
importlib.import_module("ml_dtypes")  # It takes most of a second.
gc.freeze()  # Or each fork would copy all pages as it ends.

folder, output, *sys.argv[1:] = wait_for_a_job()
os.chdir(folder)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(os.open(output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
os.dup2(1, 2)
signal.alarm(LONGEST_SECONDS)
cli.main()
