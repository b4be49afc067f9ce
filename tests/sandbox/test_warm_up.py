"""A warm-up must succeed, and change nothing that a test or a solution could observe."""

import subprocess
import sys

SCRIPT = """
import os, pickle, random, sys, warnings
import matplotlib.pyplot as plt, numpy.random, pandas, sklearn, sklearn.linear_model
from grader.sandbox.confinement import warm_up

def read_state():
    packages = {*sys.stdlib_module_names, "numpy", "scipy", "sklearn", "matplotlib"}
    return (
        random.getstate(), pickle.dumps(numpy.random.get_state()), numpy.geterr(),
        [*warnings.filters], dict(os.environ), len(os.listdir("/proc/self/fd")),
        dict.copy(plt.rcParams), plt.get_fignums(), sklearn.get_config(),
        repr(pandas._config.config._global_config),
        {name for name in sys.modules if name.partition(".")[0] in packages},
    )

state = read_state()
for name, function in warm_up._pending_warm_ups.items():
    function(sys.modules[name])  # `warm_up_libraries` would suppress an exception.
warm_up.warm_up_libraries()
assert not warm_up._pending_warm_ups
assert read_state() == state
"""


def test_warm_ups_leave_global_state_unchanged():
    process = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, check=False)
    assert process.returncode == 0, process.stderr.decode()
