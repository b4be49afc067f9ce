#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
preferred_python="python$(cat "$root/source/python-version")"
export DEBIAN_FRONTEND=noninteractive
umask 022 # Students' code may run as another user, who must be able to import NumPy.

# Exits with 0 if Python is 3.11 or later, and not in a private directory such as /root.
usability_check='
import os, pathlib, sys
is_readable = all(directory.stat().st_mode & 1 for directory in pathlib.Path(os.__file__).parents)
sys.exit(sys.version_info < (3, 11) or not is_readable)'

find_usable_python() {
  for candidate in $(type -aP "$preferred_python" python3 python3.{11..19}); do
    if "$candidate" -c "$usability_check" 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  return 1
}

if ! python=$(find_usable_python); then
  # Ubuntu 22.04 has Python 3.10, and its own python3.11 package is a release candidate.
  python="$preferred_python"
  apt-get update
  apt-get install -y software-properties-common
  add-apt-repository -y ppa:deadsnakes/ppa
  apt-get install -y "$python" "$python-venv" libseccomp2 tzdata
elif ! "$python" -c 'import ensurepip' 2>/dev/null; then
  apt-get update
  apt-get install -y "${python##*/}-venv" libseccomp2
fi

"$python" -m venv "$root/venv"
# The default image has no time zones, which a course's due dates need.
"$root/venv/bin/pip" install --quiet --no-cache-dir -r "$root/source/requirements.txt" tzdata
"$root/venv/bin/python" -m compileall -q "$root/source/engine"
# A broken suite should fail this build, and not the first student's submission.
bash "$root/source/run_autograder" --references
