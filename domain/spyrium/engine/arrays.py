"""What `vec` lacks."""

from librt.vecs import vec
from mypy_extensions import i64


def zeros(size: i64) -> vec[i64]:
    return vec[i64]([0] * size)


def copy_into(target: vec[i64], source: vec[i64], count: i64) -> None:
    for index in range(count):
        target[index] = source[index]


def fill(target: vec[i64], value: i64) -> None:
    for index in range(len(target)):
        target[index] = value
