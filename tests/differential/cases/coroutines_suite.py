import asyncio, inspect
from unittest import mock
import pytest
import coroutines as c

def test_run(): assert asyncio.run(c.double(2)) == 4
def test_is_coroutine_function(): assert inspect.iscoroutinefunction(c.double)
@pytest.mark.asyncio
async def test_concurrent():
    events = []
    async def fetch(n):
        events.append("start")
        await asyncio.sleep(0.05)
        events.append("end")
        return n
    assert await c.fetch_all(fetch, [1, 2]) == [1, 2]
    assert events[:2] == ["start", "start"]
@pytest.mark.asyncio
async def test_mock():
    fetch = mock.AsyncMock(side_effect=[3, 4])
    assert await c.fetch_all(fetch, [1, 2]) == [3, 4] and fetch.await_count == 2
@pytest.mark.asyncio
async def test_generator(): assert [n async for n in c.count_down(2)] == [2, 1]
@pytest.mark.asyncio
async def test_queue():
    queue = asyncio.Queue()
    await c.produce(queue)
    assert queue.get_nowait() == 1
@pytest.mark.asyncio
async def test_timeout():
    with pytest.raises(TimeoutError): await c.limit(asyncio.sleep(0.3))
@pytest.mark.asyncio
async def test_context():
    async with c.connect() as state: assert state == ["open"]
    assert state == ["open", "closed"]
