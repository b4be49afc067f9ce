import abc, collections, dataclasses, enum, functools, operator, typing

@dataclasses.dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int
class Point(typing.NamedTuple):
    x: int
    y: int
@functools.total_ordering
class Point:
    __slots__ = __match_args__ = ("x", "y")
    def __init__(self, x, y): self.x, self.y = x, y
    def __eq__(self, other): return isinstance(other, Point) and (self.x, self.y) == (other.x, other.y)
    def __lt__(self, other): return (self.x, self.y) < (other.x, other.y)
class Point:
    def __init__(self, x, y): self.x, self.y = x, y
@dataclasses.dataclass(slots=True, unsafe_hash=True)
class Point:
    x: int
    y: int
class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def pop(self): return self.items.pop()
    def __len__(self): return len(self.items)
    def __iter__(self): return iter(self.items)
class Stack(list):
    push = list.append
class Stack:
    items = []
    def push(self, item): self.items.append(item)
    def pop(self): return self.items.pop(0)
    def __len__(self): return len(self.items)
    def __getitem__(self, index): return self.items[index]
class Stack(collections.deque):
    def push(self, item): self.append(item)
class Stack(collections.UserList):
    def push(self, item): self.data += [item]
class Overdraft(ValueError):
    def __init__(self, shortfall): self.shortfall = shortfall
class Overdraft(Exception):
    def __init__(self, shortfall): self.shortfall = shortfall
@dataclasses.dataclass
class Overdraft(ValueError):
    shortfall: int
class Overdraft(ValueError):
    shortfall = property(lambda self: self.args[0])
class Account:
    def __init__(self, balance): self._balance, self.history = balance, []
    @property
    def balance(self): return self._balance
    def withdraw(self, amount):
        if amount > self._balance: raise Overdraft(amount - self._balance)
        self.history.append(amount)
class Account:
    balance = 0
    def __init__(self, balance): self.balance, self.history = balance, []
    def withdraw(self, amount):
        if amount > self.balance: raise Overdraft(amount - self.balance)
        self.history = self.history + [amount]
class Shape(abc.ABC):
    @abc.abstractmethod
    def get_area(self): ...
    def describe(self): return f"{type(self).__name__}: {self.get_area()}"
class Shape:
    def describe(self): return f"{self.__class__.__name__}: {self.get_area()}"
class Shape(metaclass=abc.ABCMeta):
    @abc.abstractmethod
    def get_area(self): ...
    def describe(self): return f"Shape: {self.get_area()}"
def sum_areas(shapes): return sum(shape.get_area() for shape in shapes)
def sum_areas(shapes): return sum(shape.get_area() for shape in shapes if isinstance(shape, Shape))
def sum_areas(shapes): return sum(map(operator.methodcaller("get_area"), shapes))
class Color(enum.Enum):
    RED, BLUE = 1, 2
class Color(enum.IntEnum):
    RED = enum.auto()
    BLUE = enum.auto()
class Color:
    RED, BLUE = 1, 2
class Color(enum.Flag):
    RED, BLUE = 1, 2
class Timer:
    def __enter__(self): return self
    def __exit__(self, error_type, *_): self.error_type = error_type
class Timer:
    def __enter__(self): return self
    def __exit__(self, *_): return True
class Timer:
    def __enter__(self): return self
    def __exit__(self, _, error, traceback): self.error_type = type(error)
def link_nodes(first, second): first.following = second
def link_nodes(first, second): second.following = first
def link_nodes(first, second): setattr(first, "following", second)
