class Box:
    def __init__(self, value): self.value = value
class Box:
    def __init__(self, value): self.value, self.get = value, lambda: value
def main(): print("hello")
def main(): print("hi")
def main(): raise SystemExit(1)
if __name__ == "__main__": main()
