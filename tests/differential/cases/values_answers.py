import array, datetime, functools, pathlib, sys
import numpy as np
REGISTRY, count = [], 0

def register(name): REGISTRY.append(name)
def register(name):
    global REGISTRY
    REGISTRY = REGISTRY + [name]
def register(name): REGISTRY = [name]
def increment():
    global count
    count += 1
def increment(): return count + 1
def get_unique(xs): return list(set(xs))
def get_unique(xs): return list(dict.fromkeys(xs))
def get_first(items): return next(iter(items))
def get_first(items): return min(items)
def get_first(items): return list(items)[0]
def to_set(xs): return set(xs)
def to_set(xs): return set(sorted(xs))
def to_set(xs): return frozenset(xs)
def move_to_end(mapping, key): mapping[key] = mapping.pop(key)
def move_to_end(mapping, key): mapping[key] = mapping[key]
def negate(x): return -x
def negate(x): return 0 - x
def to_floats(xs): xs[:] = map(float, xs)
def to_floats(xs): xs = list(map(float, xs))
def extend(target, source): target.extend(source)
def extend(target, source):
    copied = target + source
    target.clear()
    target += copied[:1] + source
def set_then_read(target, source):
    target[0] = 9
    return 9
def set_then_read(target, source): return source[0]
def is_contiguous(numbers): return False
def is_contiguous(numbers): return True
def add_to_group(groups): groups["a"].append(1)
def add_to_group(groups): groups.get("a", []).append(1)
def capitalize(data): data[0] -= 32
def capitalize(data): data.capitalize()
def capitalize(data): np.frombuffer(data, np.uint8)[0] -= 32
def to_array(xs): return array.array("i", xs)
def to_array(xs): return xs
def get_late(moment): return moment.replace(fold=1)
def get_late(moment): return moment
def get_parent(path): return path.parent
def get_parent(path): return str(path.parent)
def get_parent(path): return pathlib.Path(path).parent
def get_depth(n): return n
def get_depth(n): return 1 + get_depth(n - 1) if n else 0
def get_power(n): return 10**n
def get_power(n): return int("1" + "0" * n)
def append_then_fail(items): raise ValueError
def append_then_fail(items):
    items.append(2)
    raise ValueError
def watch(items): return lambda: len(items)
def watch(items): return items.copy().__len__
def watch(items): return functools.partial(len, items)
