def echo(number):
    return number
