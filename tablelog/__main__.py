def main() -> None:
    try:
        from tablelog.cli.main import main as command  # a tenth of a second, open to Ctrl-C

        command()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
