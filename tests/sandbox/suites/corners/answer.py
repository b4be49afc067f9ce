import array
import collections
import functools
import random
import threading
import types

__all__ = ["factorial"]


def factorial(n):
    return n * factorial(n - 1) if n else 1


class Box:
    def put(self, item):
        self.item = item


class Table(collections.UserDict):
    pass


def library_containers():
    keys = collections.OrderedDict(a=1).keys()
    return types.SimpleNamespace(a=1), array.array("i", [1]), keys, Table(a=1)


def counted(function):
    @functools.wraps(function)
    def wrapper(*args):
        wrapper.calls += 1
        return function(*args)

    wrapper.calls = 0
    return wrapper


def decode(data):
    try:
        return data.decode()
    except UnicodeError as error:
        error.add_note("not text")
        raise


def in_threads(callback):
    threads = [threading.Thread(target=callback, args=(n,)) for n in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def draw(rng):
    assert isinstance(rng, random.Random)
    return rng.random()
