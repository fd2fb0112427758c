"""click's usage errors as messages, whose English is click's own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import click

from tablelog.domain.messages import Message, joined, listed, plural


def worded(
    error: click.ClickException, params: Sequence[click.Parameter], arguments: Sequence[str]
) -> str:
    """An error's class does not tell all, such as which argument was refused. So each thing that
    it can mean is worded, and the one that agrees with click is taken. Failing that, click's text.
    """
    english = error.format_message()
    return next((each for each in _meanings(error, params, arguments) if each == english), english)


def extra_arguments(arguments: Sequence[str]) -> Message:
    return plural(
        "Got unexpected extra argument ({arguments})",
        "Got unexpected extra arguments ({arguments})",
        count=len(arguments),
        arguments=" ".join(arguments),
    )


def _meanings(
    error: click.ClickException, params: Sequence[click.Parameter], arguments: Sequence[str]
) -> Iterator[Message]:
    match error:
        case click.NoSuchOption():
            unknown = Message("No such option {name}.", name=repr(error.option_name))
            yield joined([unknown, _suggestion(error.possibilities)])
        case click.MissingParameter(param=click.Parameter() as param):
            yield Message("Missing argument {name}.", name=param.get_error_hint(error.ctx))
            yield Message("Missing option {name}.", name=param.get_error_hint(error.ctx))
        case click.BadParameter(param=click.Parameter() as param):
            name = param.get_error_hint(error.ctx)
            for value in _values_among(arguments):
                for problem in _problems(param.type, value):
                    yield Message("Invalid value for {name}: {problem}", name=name, problem=problem)
        case click.BadOptionUsage():
            name = repr(error.option_name)
            yield Message("Option {name} does not take a value.", name=name)
            for param in params:
                yield plural(
                    "Option {name} requires an argument.",
                    "Option {name} requires {count} arguments.",
                    count=param.nargs,
                    name=name,
                )
        case click.BadArgumentUsage():
            for param in params:
                yield Message(
                    "Argument {name} takes {count} values.",
                    name=repr(param.name),
                    count=param.nargs,
                )
        case _:
            yield Message("Missing command.")
            if command := getattr(error, "command_name", None):  # since click 8.4
                unknown = Message("No such command {name}.", name=repr(command))
                yield joined([unknown, _suggestion(getattr(error, "possibilities", None))])


def _suggestion(possibilities: Sequence[str] | None) -> Message | None:
    if not possibilities:
        return None
    return plural(
        "Did you mean {names:commas}?",
        "(Did you mean one of: {names:commas}?)",
        count=len(possibilities),
        names=[repr(each) for each in sorted(possibilities)],
    )


def _values_among(arguments: Sequence[str]) -> list[str]:
    return [*arguments, *(each.partition("=")[2] for each in arguments if each.startswith("--"))]


def _problems(kind: object, value: str) -> Iterator[Message]:
    if isinstance(kind, click.Choice):
        choices = listed(map(repr, kind.choices), "commas")
        yield Message("{value} is not one of {choices}.", value=repr(value), choices=choices)
    elif isinstance(kind, click.IntRange):
        try:
            given = int(value)
        except ValueError:
            yield Message("{value} is not a valid integer range.", value=repr(value))
        else:
            yield _out_of_range(given, kind)
    else:
        yield Message("{value} is not a valid integer.", value=repr(value))


def _out_of_range(value: int, kind: click.IntRange) -> Message:
    if kind.max is None:
        return Message("{value} is not in the range x>={least}.", value=value, least=kind.min)
    return Message(
        "{value} is not in the range {least}<=x<={most}.",
        value=value,
        least=kind.min,
        most=kind.max,
    )
