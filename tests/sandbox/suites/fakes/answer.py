import logging
import os
import random
import sys
import time
import warnings

RATE = 2


def helper():
    return 1


def uses_helper():
    return helper() * RATE


def greet():
    print(f"Hello, {input('Name? ')}!")
    print("done", file=sys.stderr)


def apply(function, items):
    return [function(item) for item in items]


def write_lines(file, lines):
    for line in lines:
        print(line, file=file)


def first_line(path):
    with open(path) as file:
        return file.readline()


def notify(service, user):
    service.mail.send(user.name, urgent=True)
    user.notified = True
    return service.status


def retry(action, expected):
    try:
        return action()
    except expected as error:
        return error


def roll():
    time.sleep(30)
    return random.randint(1, 6)


def setting():
    return os.environ.get("SETTING"), sys.argv[1:]


def old():
    warnings.warn("use new", DeprecationWarning, stacklevel=2)
    logging.getLogger("shop").warning("%d left", 2)


def walk(node):
    return [node.value, *walk(node.next)] if node else []
