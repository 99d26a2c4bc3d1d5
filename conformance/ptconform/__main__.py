"""Where the command starts."""

import sys

_INTERRUPTED = 130  # As a shell reports SIGINT.


def main() -> None:
    try:
        from ptconform import cli  # Here, since Ctrl-C may come while it loads.

        cli.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
