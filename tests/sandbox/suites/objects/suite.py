import collections.abc
import copy
import dataclasses
import enum
import inspect
from unittest import mock

import objects
import pytest
from objects import Account, Colour, Level, Overdrawn, Savings, Shape, Stack, Tally, Vector


def test_attributes_and_properties():
    account = Account.holding(5)
    account.owner = "Ada"
    assert (account.balance, account.owner) == (5, "Ada")
    assert vars(account) == {"history": [5], "closed": False, "owner": "Ada"}
    with pytest.raises(AttributeError):
        account.balance = 1


def test_state_is_shared_across_calls():
    history = [10]
    account = Account(history)
    account.withdraw(3)
    assert history == [10, -3]
    assert account.history is history
    other = Account()
    other.history.append(4)
    assert other.balance == 4


def test_class_attributes():
    Account.opened = 0
    Savings()
    assert Account.opened == 1


def test_types():
    savings = Savings()
    assert type(savings) is Savings
    assert isinstance(savings, Account)
    assert not isinstance(Account(), Savings)
    assert issubclass(Overdrawn, ValueError)
    assert not callable(savings)
    assert not isinstance(savings, collections.abc.Iterable)


def test_own_exceptions():
    with pytest.raises(Overdrawn, match="short by 2") as caught:
        Account([1]).withdraw(3)
    assert caught.value.short == 2
    assert caught.value.args == (2,)


def test_context_managers():
    with Account() as account:
        raise KeyError
    assert account.closed
    log = []
    with objects.bracket(log) as inside:
        assert (inside, log) == ("inside", ["in"])
    assert log == ["in", "out"]


def test_operators():
    assert Vector(1, 2) + Vector(2, 2) == Vector(3, 4) != Vector(0)
    assert abs(2 * Vector(3, 4)) == 10
    assert sorted([Vector(2), Vector(1)]) == [Vector(1), Vector(2)]
    assert len({Vector(1), Vector(1)}) == 1
    assert repr(Vector(1)) == f"{Vector(1)}" == "Vector(x=1, y=0)"
    assert objects.by_vector() == {Vector(1): "one", Colour.RED: "red"}
    assert Vector(1) == mock.ANY


def test_dataclasses():
    vector = Vector(1)
    assert dataclasses.is_dataclass(Vector)
    assert [field.name for field in dataclasses.fields(vector)] == ["x", "y"]
    assert dataclasses.asdict(dataclasses.replace(vector, y=2)) == {"x": 1, "y": 2}
    with pytest.raises(dataclasses.FrozenInstanceError):
        vector.x = 2


def test_copies():
    account = Account([1])
    twin = copy.deepcopy(account)
    twin.withdraw(1)
    assert (account.balance, twin.balance) == (1, 0)


@pytest.mark.parametrize("colour", list(Colour))
def test_enums(colour):
    assert Colour(colour.value) is Colour[colour.name] is colour
    assert isinstance(colour, enum.Enum)
    assert colour in Colour
    assert len(Colour) == 2


def test_subclasses_of_built_ins():
    assert Level.LOW == 1
    assert Level.LOW < Level.HIGH
    assert Level(2).name == "HIGH"
    tally = Tally("a", 2)
    word, number = tally
    assert tally == ("a", 2) == (word, number) == (tally.word, tally.count)
    assert tally._asdict() == {"word": "a", "count": 2}
    stack = Stack([1])
    stack.push(2)
    stack.append(3)
    assert stack == [1, 2, 3]
    assert stack.peek() == 3


def test_sequences():
    ring = objects.Ring()
    assert list(reversed(ring)) == ["c", "b", "a"]
    assert "b" in ring
    assert ring[1:] == "bc"
    assert isinstance(ring, collections.abc.Sequence)


def test_generators():
    totals = objects.running_total()
    assert inspect.isgenerator(totals)
    assert [next(totals), totals.send(2), totals.send(3)] == [0, 2, 5]
    totals.close()
    with pytest.raises(StopIteration):
        next(totals)


def test_a_subclass_in_the_test():
    class Square(Shape):
        def __init__(self, side):
            super().__init__("square")
            self.side = side

        def area(self):
            return self.side**2

    assert Square(3).describe() == "square of 9"
    assert inspect.isabstract(Shape)
    with pytest.raises(TypeError):
        Shape("blob")


def test_introspection():
    assert (objects.__doc__, Account.__doc__) == ("Classes of many kinds.", "Holds money.")
    assert objects.running_total.__doc__ == "Yields the sum so far."
    assert inspect.isfunction(objects.adder)
    assert inspect.isgeneratorfunction(objects.running_total)
    assert inspect.isclass(Account)
    assert inspect.ismodule(objects)
    assert inspect.ismethod(Account().withdraw)
    assert isinstance(Account.balance, property)
    assert str(inspect.signature(Account().withdraw)) == "(amount: int, note: str = '') -> None"
    assert list(inspect.signature(Account).parameters) == ["history"]
    assert "withdraw" in dir(Account)
    assert "lambda" in inspect.getsource(objects.adder)
    assert "Vector" in dict(inspect.getmembers(objects, inspect.isclass))


def test_functions_as_values():
    assert list(map(objects.adder(2), [1, 2])) == [3, 4]
    assert objects.cached(1) == objects.cached(1)
    assert objects.cached.cache_info().hits == 1


def test_a_patched_method():
    with mock.patch.object(Account, "withdraw", return_value="patched") as withdraw:
        assert Savings().withdraw(9) == "patched"
    withdraw.assert_called_once_with(9)
    assert Account([9]).withdraw(9) is None
