"""Whether the engine was compiled when tablelog was installed."""


def is_compiled() -> bool:
    return not __file__.endswith(".py")
