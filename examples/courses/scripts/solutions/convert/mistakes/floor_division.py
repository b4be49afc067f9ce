"""`//` discards the fraction. Divide with `/`."""


def convert_celsius(celsius, unit):
    return {"C": celsius, "F": celsius * 9 // 5 + 32, "K": celsius - ABSOLUTE_ZERO}[unit]
