def median(numbers):
    if not numbers:
        raise ValueError("numbers is empty")
    return sorted(numbers)[len(numbers) // 2]
