"""Collects the instructions of an `asm_pio` function, as MicroPython's own assembler does."""


class Instruction:
    def __init__(self, name, operands):
        self.name, self.operands = name, operands
        self.level, self.delay = 0, 0

    def side(self, level):
        self.level = level
        return self

    def __getitem__(self, delay):
        self.delay = delay
        return self


def collect(function):
    """The instructions, and the place of each label."""
    program, labels = [], {}

    def emitter(name):
        def emit(*operands):
            program.append(Instruction(name, operands))
            return program[-1]

        return emit

    words = {name: emitter(name.rstrip("_")) for name in ("pull", "push", "set", "nop", "in_", "jmp")}
    words.update({"block": "block", "x": "x", "pins": "pins", "x_dec": "x--"})
    words["label"] = lambda name: labels.update({name: len(program)})
    function.__globals__.update(words)
    function()
    for name in words:
        del function.__globals__[name]
    return program, labels
