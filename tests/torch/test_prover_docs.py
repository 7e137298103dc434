import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "pytorch.md"


def test_the_examples_run_and_print_what_the_page_shows(capsys):
    def blocks(language):
        return re.findall(f"```{language}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)

    exec("\n".join(blocks("python")), {"__name__": __name__})
    (shown,) = blocks("text")
    assert shown in capsys.readouterr().out
