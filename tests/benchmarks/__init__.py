"""Side-by-side measurements. Each runs as `python -m tests.benchmarks.NAME`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
