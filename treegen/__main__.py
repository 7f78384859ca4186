"""The `treegen` command, and `python -m treegen`."""

import gc
import os


def main() -> None:
    """Ctrl-C may come while the command line is still being imported."""
    # No search needs OpenBLAS's threads, which spin on every core while numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Trees and libraries are many small objects and no garbage, so collecting often wastes time.
    gc.set_threshold(500_000)
    try:
        from treegen.cli import main as run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
