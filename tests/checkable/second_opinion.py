"""Puts answers to the audit and to cvc5: second_opinion.py SHAPEPROOF MODEL_OR_FOLDER...

Prints how much each left undecided, and exits 1 on a disagreement.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def ask_cvc5(script):
    """Pairs of the status that the script states and cvc5's answer."""
    text = Path(script).read_text()
    stated = re.findall(r"^\(set-info :status (\w+)\)$", text, re.MULTILINE)
    # cvc5 aborts on a status that it disagrees with, and we want all its answers.
    questions = re.sub(r"^\(set-info :status \w+\)$", "", text, flags=re.MULTILINE)
    command = ["cvc5", "--lang=smt2", "--incremental", "--strict-parsing", "--tlimit-per=500"]
    try:
        done = subprocess.run(command, input=questions, capture_output=True, text=True, timeout=20, check=False)
    except subprocess.TimeoutExpired:
        return [(status, "unknown") for status in stated]
    answers = [line.split()[0] for line in done.stdout.splitlines()]
    assert len(answers) == len(stated), done.stdout + done.stderr
    return list(zip(stated, answers, strict=True))


def second_opinion(program, model, *arguments, command="check"):
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "questions.smt2"
        line = [program, command, model, *arguments, "--audit", "--smtlib", script]
        done = subprocess.run(line, capture_output=True, text=True, timeout=600, check=False)
        audit = re.search(r"audit passed: (\d+) steps proved, (\d+) only evaluated", done.stderr)
        if not audit:
            print(done.stderr, file=sys.stderr)
            return Counter(disagreements=1)
        counts.update({"steps proved": int(audit[1]), "steps only evaluated": int(audit[2])})
        for stated, answer in ask_cvc5(script):
            if "unknown" in (stated, answer):
                counts["questions undecided"] += 1
            elif stated == answer:
                counts["questions agreed"] += 1
            else:
                counts["disagreements"] += 1
                print(f"{model}: cvc5 says {answer}, not {stated}", file=sys.stderr)
    return counts


def models_in(path):
    return (sorted(path.glob("*.onnx")) or sorted(path.glob("*.json"))) if path.is_dir() else [path]


if __name__ == "__main__":
    models = [model for argument in sys.argv[2:] for model in models_in(Path(argument))]
    with ThreadPoolExecutor(2) as pool:
        total = sum(pool.map(lambda model: second_opinion(sys.argv[1], model), models), Counter())
    print(f"{len(models)} models:", ", ".join(f"{count} {what}" for what, count in sorted(total.items())))
    sys.exit(total["disagreements"] > 0 or not models)
