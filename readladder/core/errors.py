"""The failures that a user can act on. Each message is one line: the cause, then the cure.

ReadladderError
├── BadInput         a file, an argument or a setting is wrong
│   └── OverLimit    ... or larger than a stated limit
├── NotFound         no such domain, page or concept
├── Busy             another writer holds the domain
├── Damaged          a store or a build can't be read
└── Unavailable      a provider, a cluster or an optional package is out of reach
    └── WorkerDied   a task took its worker process down with it
"""


class ReadladderError(Exception):
    pass


class BadInput(ReadladderError):
    pass


class OverLimit(BadInput):
    pass


class NotFound(ReadladderError):
    pass


class Busy(ReadladderError):
    pass


class Damaged(ReadladderError):
    pass


class Unavailable(ReadladderError):
    pass


class WorkerDied(Unavailable):
    pass
