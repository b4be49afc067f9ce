import copy, dataclasses, enum, heapq
from collections.abc import Sized
import pytest
from classes import Account, Color, Overdraft, Point, Shape, Stack, Timer, link_nodes, sum_areas

def test_equality(): assert Point(1, 2) == Point(1, 2) != Point(2, 1)
def test_hash(): assert len({Point(1, 2), Point(1, 2)}) == 1
def test_order(): assert [p.x for p in sorted([Point(2, 0), Point(1, 5)])] == [1, 2]
def test_heap(): assert heapq.nsmallest(1, [Point(2, 0), Point(1, 5)]) == [Point(1, 5)]
def test_repr(): assert repr(Point(1, 2)) == "Point(x=1, y=2)"
def test_frozen():
    with pytest.raises(AttributeError): Point(1, 2).x = 3
def test_dataclass(): assert dataclasses.asdict(Point(1, 2)) == {"x": 1, "y": 2}
def test_match():
    match Point(1, 2):
        case Point(x, y): assert (x, y) == (1, 2)
        case _: pytest.fail("no match")
def test_stack():
    stack = Stack()
    assert not stack
    stack.push(1), stack.push(2)
    assert isinstance(stack, Sized) and 2 in stack and list(stack) == [1, 2] and stack.pop() == 2
def test_stacks_are_independent():
    Stack().push(1)
    assert len(Stack()) == 0
def test_deep_copy():
    stack = Stack()
    size = len(stack)
    copy.deepcopy(stack).push(1)
    assert len(stack) == size
def test_item_identity():
    stack, item = Stack(), {"a": []}
    stack.push(item)
    item["a"].append(1)
    popped = stack.pop()
    assert popped is item and popped == {"a": [1]}
def test_overdraft():
    with pytest.raises(Overdraft) as info: Account(5).withdraw(7)
    assert info.value.shortfall == 2 and issubclass(Overdraft, ValueError)
def test_property(): assert isinstance(Account.balance, property)
def test_history_is_live():
    account = Account(5)
    history = account.history
    account.withdraw(1)
    assert history == [1]
def test_abstract():
    with pytest.raises(TypeError): Shape()
def test_subclass():
    class Square(Shape):
        def get_area(self): return 4
    assert Square().describe() == "Square: 4" and sum_areas([Square(), Square()]) == 8
def test_enum(): assert [c.name for c in Color] == ["RED", "BLUE"] and Color(1) is Color.RED
def test_enum_class(): assert issubclass(Color, enum.Enum) and Color["BLUE"].value == 2
def test_context_manager():
    with pytest.raises(KeyError), Timer() as timer: raise KeyError
    assert timer.error_type is KeyError
def test_links():
    class Node: following = None
    first, second = Node(), Node()
    link_nodes(first, second)
    assert first.following is second
