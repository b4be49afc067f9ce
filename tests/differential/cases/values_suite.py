import array, collections, datetime, math, pathlib, threading
import numpy as np
import values as v

def test_global_is_live():
    v.register("a")
    assert v.REGISTRY[-1] == "a"
def test_counter_is_rebound():
    before = v.count
    v.increment()
    assert v.count == before + 1
def test_set_order(): assert v.get_unique([8, 1, 16, 0]) == list({8, 1, 16, 0})
def test_returned_set_order(): assert list(v.to_set([32, 16, 8, 0])) == list(set([32, 16, 8, 0]))
def test_key_order():
    mapping = {"a": 1, "b": 2}
    v.move_to_end(mapping, "a")
    assert list(mapping) == ["b", "a"]
def test_negative_zero(): assert math.copysign(1, v.negate(0.0)) == -1
def test_retyped_in_place():
    numbers = [1, 2]
    v.to_floats(numbers)
    assert repr(numbers) == "[1.0, 2.0]"
def test_aliased_arguments():
    items = [1]
    v.extend(items, items)
    assert items == [1, 1]
def test_overlapping_arrays():
    numbers = np.arange(4)
    assert v.set_then_read(numbers, numbers[:2]) == 9
def test_strides(): assert v.is_contiguous(np.arange(6)[::2]) == False
def test_default_factory():
    groups = collections.defaultdict(list)
    v.add_to_group(groups)
    assert groups == {"a": [1]}
def test_buffer():
    data = bytearray(b"ab")
    v.capitalize(data)
    assert data == b"Ab"
def test_typed_array(): assert v.to_array([1]) == array.array("i", [1])
def test_fold(): assert v.get_late(datetime.datetime(2024, 1, 1)).fold == 1
def test_pure_path(): assert v.get_parent(pathlib.PurePosixPath("a/b")) == pathlib.PurePosixPath("a")
def test_deep_recursion(): assert v.get_depth(900) == 900
def test_too_deep_recursion():
    try: depth = v.get_depth(5000)
    except RecursionError: depth = None
    assert depth == 5000
def test_threads():
    results = []
    threads = [threading.Thread(target=lambda: results.append(v.negate(1))) for _ in range(3)]
    for thread in threads: thread.start()
    for thread in threads: thread.join()
    assert results == [-1] * 3
def test_large_integer(): assert v.get_power(5000) % 7 == pow(10, 5000, 7)
def test_surrogate(): assert v.get_first(["\udc80"]) == "\udc80"
def test_list_changed_before_error():
    items = [1]
    try: v.append_then_fail(items)
    except ValueError: pass
    assert items == [1]
def test_kept_list():
    items = [1]
    get_size = v.watch(items)
    items.append(2)
    assert get_size() == 2
