from grader.pictures.calls import yours
from grader.pictures.figures import Axis, Figure, Plot, Style

entropy = yours("entropy", "entropy", float)
information_gain = yours("entropy", "information_gain", float)
gain_ratio = yours("entropy", "gain_ratio", float)

QUESTIONS = {
    "What is your name?": ["y", "y", "y", "y", "n", "n", "n", "n"],
    "Did you sleep well?": ["yyyyn", "nnn"],
    "Are you left-handed?": ["yn", "yyynnn"],
}


def draw_entropy():
    """Entropy as the mix changes"""
    plot = Plot("40 tosses of a coin", Axis("heads", 0, 40), Axis("entropy, in bits", 0, 1))
    tosses = [["heads"] * heads + ["tails"] * (40 - heads) for heads in range(41)]
    plot.line(Style("your entropy", "*", "blue"), enumerate(map(entropy, tosses)))
    return Figure("It should be 0 for one class, and 1 bit for an even mix of two.", [plot])


def draw_questions():
    """Three questions to tell who is alert"""
    table = [["question", "groups", "gain", "ratio"]]
    for question, texts in QUESTIONS.items():
        groups = [list(text) for text in texts]
        scores = information_gain(groups), gain_ratio(groups)
        table.append([question, "/".join(texts), *(f"{score:.3f}" for score in scores)])
    return Figure("Gain should favour the name, and the ratio should see through it.", table=table)
