import asyncio, contextlib

async def double(x): return 2 * x
def double(x): return 2 * x
async def double(x): return await asyncio.to_thread(lambda: 2 * x)
def double(x): return asyncio.sleep(0, 2 * x)
async def fetch_all(fetch, keys): return await asyncio.gather(*map(fetch, keys))
async def fetch_all(fetch, keys): return [await fetch(key) for key in keys]
async def fetch_all(fetch, keys):
    async with asyncio.TaskGroup() as group: tasks = [group.create_task(fetch(key)) for key in keys]
    return [task.result() for task in tasks]
async def fetch_all(fetch, keys): return [fetch(key) for key in keys]
async def count_down(n):
    for value in range(n, 0, -1): yield value
class count_down:
    def __init__(self, n): self.n = n + 1
    def __aiter__(self): return self
    async def __anext__(self):
        self.n -= 1
        if not self.n: raise StopAsyncIteration
        return self.n
def count_down(n): yield from range(n, 0, -1)
async def produce(queue): await queue.put(1)
async def produce(queue): queue.put(1)
async def produce(queue): queue.put_nowait(1)
async def limit(work): return await asyncio.wait_for(work, 0.01)
async def limit(work):
    async with asyncio.timeout(0.01): return await work
async def limit(work): work.close()
@contextlib.asynccontextmanager
async def connect():
    state = ["open"]
    yield state
    state.append("closed")
class connect:
    async def __aenter__(self):
        self.state = ["open"]
        return self.state
    async def __aexit__(self, *_): self.state += ["closed"]
@contextlib.asynccontextmanager
async def connect(): yield ["open"]
