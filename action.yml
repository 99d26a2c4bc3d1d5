name: ptconform
description: Hold a reader or writer of PyTorch's files to the conformance suite.

inputs:
  command:
    description: run, properties or merge.
    default: run
  arguments:
    description: >-
      What follows the command, such as a profile and flags. It is split as a shell would split it,
      but nothing is expanded.
    required: true
  working-directory:
    description: Where the command runs.
    default: .

outputs:
  json:
    description: The path of the JSON report.
    value: ${{ steps.gate.outputs.json }}
  junit:
    description: The path of the JUnit report.
    value: ${{ steps.gate.outputs.junit }}

runs:
  using: composite
  steps:
    # The job's own Python, and what is installed in it, stay as they are.
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.11"
        update-environment: false

    # From the action's own files, so that the commit after the @ pins the suite too.
    - id: install
      name: Install ptconform
      shell: bash
      env:
        PTCONFORM_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # Its build finds its library only where GitHub's own runners keep it, not in a container.
        if ! "$PTCONFORM_PYTHON" -I -c '' 2> /dev/null; then
          export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${PTCONFORM_PYTHON%/bin/*}/lib"
        fi
        venv="$RUNNER_TEMP/ptconform-$(printf %s "$GITHUB_ACTION_PATH" | cksum | cut -d ' ' -f 1)"
        python="$venv/bin/python"
        if [ "$RUNNER_OS" = Windows ]; then python="$venv/Scripts/python.exe"; fi
        if [ ! -e "$venv/installed" ]; then
          "$PTCONFORM_PYTHON" -I -m venv "$venv"
          "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
          touch "$venv/installed"
        fi
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - id: gate
      name: Decide the gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Through the environment, so that no input is ever read as a part of the script.
      env:
        PTCONFORM_PYTHON: ${{ steps.install.outputs.python }}
        PTCONFORM_BASE: ${{ steps.python.outputs.python-path }}
        PTCONFORM_COMMAND: ${{ inputs.command }}
        PTCONFORM_ARGUMENTS: ${{ inputs.arguments }}
      run: |
        case "$PTCONFORM_COMMAND" in
          run | properties | merge) ;;
          *) echo "::error::The input 'command' must be run, properties or merge."; exit 2 ;;
        esac
        # As above, and only if need be: the adapter inherits it, and may have a Python of its own.
        if ! "$PTCONFORM_PYTHON" -I -c '' 2> /dev/null; then
          export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${PTCONFORM_BASE%/bin/*}/lib"
        fi
        out="$(mktemp -d "$RUNNER_TEMP/ptconform-reports-XXXXXX")"
        "$PTCONFORM_PYTHON" -I -c '
        import os, shlex, sys
        try:
            words = shlex.split(os.environ["PTCONFORM_ARGUMENTS"]) or sys.exit("it is empty")
        except ValueError as error:
            sys.exit(str(error))
        sys.stdout.buffer.write(b"".join(os.fsencode(word) + b"\0" for word in words))
        ' > "$out/words" || { echo "::error::The input 'arguments' must be a command line."; exit 2; }
        words=()
        while IFS= read -r -d '' word; do words+=("$word"); done < "$out/words"

        # The log quotes the adapter, whose text must not be taken for workflow commands.
        token="ptconform$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')"
        echo "::stop-commands::$token"
        status=0
        "$PTCONFORM_PYTHON" -P -m ptconform "$PTCONFORM_COMMAND" \
          --json "$out/report.json" --junit "$out/report.xml" \
          --markdown "$out/summary.md" --annotations "$out/annotations" \
          "${words[@]}" 2>&1 || status=$?
        printf '\n::%s::\n' "$token"

        if [ -e "$out/annotations" ]; then cat "$out/annotations"; fi
        if [ -e "$out/summary.md" ]; then cat "$out/summary.md" >> "$GITHUB_STEP_SUMMARY"; fi
        if [ -e "$out/report.json" ]; then echo "json=$out/report.json" >> "$GITHUB_OUTPUT"; fi
        if [ -e "$out/report.xml" ]; then echo "junit=$out/report.xml" >> "$GITHUB_OUTPUT"; fi
        if [ "$status" -gt 1 ]; then
          echo "::error title=ptconform::No verdict was reached. The end of this step's log says why."
        fi
        exit "$status"
