"""The `treegen` command, and `python -m treegen`."""


def main() -> None:
    """Ctrl-C may come while the command line is still being imported."""
    try:
        from treegen.cli import main as run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
