def median(numbers):
    if not numbers:
        raise ValueError("numbers is empty")
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    return (ordered[middle] + ordered[~middle]) / 2
