"""Times the daemon's retraining on 20,000 FACs and 6,000 RfAs, with 60 discussions open.

python -m benchmarks.retraining [FOLDER with fac/*.wiki and rfa/*.wiki]
"""

import sys
from pathlib import Path

from benchmarks import measure
from benchmarks.commands import staged

if __name__ == "__main__":
    with staged(1, 10, Path(sys.argv[1]) if sys.argv[1:] else None) as (bench, _, export):
        bench.command("`import`", "import", export)
        with bench.bot.started("run") as daemon:
            measured = measure.watch(daemon.pid, lambda: bench.last_training() is not None)
            bench.row("`run`: first poll and retraining", *measured)
