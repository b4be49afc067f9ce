from grader.server.fair_queue import FairQueue


class Clock:
    seconds = 0.0

    def __call__(self):
        return self.seconds


def take_next(queue):
    return queue.take(lambda: False)


def test_a_student_has_one_running_attempt_and_the_newest_goes_first():
    queue = FairQueue(Clock())
    for student, attempt_id in [("ada", "a1"), ("ada", "a2"), ("ada", "a2"), ("bo", "b1")]:
        queue.add(student, attempt_id)
    assert [take_next(queue), take_next(queue)] == [("ada", "a2"), ("bo", "b1")]
    queue.finish("bo")
    queue.finish("ada", should_retry=True)
    assert take_next(queue) == ("ada", "a1")
    queue.finish("ada")
    assert take_next(queue) == ("ada", "a2")
    queue.finish("ada")
    assert queue.wait_until_empty(0)


def test_a_student_who_used_much_time_waits_for_later_arrivals_but_not_for_ever():
    queue = FairQueue(clock := Clock())
    queue.add("ada", "a1")
    queue.add("ada", "a2")
    take_next(queue)
    clock.seconds = 10
    queue.finish("ada")
    clock.seconds = 20
    queue.add("bo", "b1")
    clock.seconds = 100
    queue.add("cy", "c1")
    assert [take_next(queue)[0] for _ in range(3)] == ["bo", "ada", "cy"]


def test_a_student_is_slow_during_a_long_attempt_and_for_a_while_after_it():
    queue = FairQueue(clock := Clock())
    queue.add("ada", "a1")
    queue.add("bo", "b1")
    take_next(queue)
    assert (queue.count_students(), queue.is_slow("ada")) == (2, False)
    clock.seconds = 10
    assert (queue.is_slow("ada"), queue.is_slow("bo")) == (True, False)
    queue.finish("ada")
    assert (queue.count_students(), queue.is_slow("ada")) == (1, True)
    clock.seconds = 1000
    assert not queue.is_slow("ada")
