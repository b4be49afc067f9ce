title: Terms
cards:
  - id: median
    front: What is the median?
    back: The middle value.
    note: Sort first.
  - id: mode
    front: Mode
    back: The most frequent value.
    two_way: true
  - id: range
    cloze: The range is the {{c1::maximum}} minus the {{c2::minimum}}.
  - id: mean
    front: What is the mean of 0 and 1?
    typed: [0.5, a half]
