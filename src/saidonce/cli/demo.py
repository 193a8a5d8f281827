"""`saidonce demo`: one card dispute, handed over in three ways."""

from importlib.resources import files
from typing import Annotated, Any

import typer

from saidonce.cli.options import AsJson, print_json
from saidonce.cli.preview import report
from saidonce.core.contract import Contract
from saidonce.core.documents import read_data
from saidonce.core.handoff import Handoff
from saidonce.core.views.screen import Section, sections

_STORY = (
    "Jordan Rivera has passed a security check, picked an account and named a charge to dispute. "
    "The one-time code will not arrive, so the agent hands the call to a person."
)
_SECTIONS = ("who", "wants", "withheld", "not_carried")


def demo(
    desk: Annotated[bool, typer.Option("--desk", help="Open the desk, with sample calls arriving.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The desk's port. 0 picks a free one.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Hand over one call in three ways, side by side. Or try the desk."""
    if desk:
        from saidonce.cli.demo_desk import run_desk

        run_desk(Contract(sample("desk.yaml")), sample("calls.yaml"), port)
        return
    ways = three_ways()
    if as_json:
        print_json({title: report(handoff) for title, handoff in ways.items()})
    else:
        _print_side_by_side(ways)


def sample(name: str) -> str:
    return files("saidonce.cli").joinpath("samples", name).read_text("utf-8")


def three_ways() -> dict[str, Handoff]:
    yaml = sample("handoff.yaml")
    state: Any = read_data(sample("state.json").encode(), "state.json")
    full = Contract(yaml)
    return {
        "A one-line reason": full.build({"note": "Caller needs help with a dispute."}),
        "A contract that misses a key": Contract(yaml.replace("disputed_txn_label", "disputed_charge")).build(
            state
        ),
        "The full contract": full.build(state),
    }


def _print_side_by_side(ways: dict[str, Handoff]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table("", *ways, box=box.ROUNDED, show_lines=True, expand=True)
    table.columns[0].style, table.columns[0].width = "bold", 8
    for column in table.columns[1:]:
        column.ratio, column.overflow = 1, "fold"
    screens = [{section.key: section for section in sections(way)} for way in ways.values()]
    for key in _SECTIONS:
        title = next(screen[key].title for screen in screens if key in screen)
        table.add_row(title, *(Text(_cell(screen[key]) if key in screen else "") for screen in screens))
    *_, full = ways.values()
    table.add_row("Asked again", *(Text(_asked_again(way, full), style="bold") for way in ways.values()))
    table.add_row("Promise", *(Text(way.promise) for way in ways.values()))
    console = Console(highlight=False)
    console.print(_STORY, table, sep="\n")


def _cell(section: Section) -> str:
    return "\n".join(str(row._replace(aside="")) for row in section.rows)


def _asked_again(way: Handoff, full: Handoff) -> str:
    """Of the questions that the caller has answered, those that this handoff leaves the desk to ask."""
    again = [question.text for question in full.answered if question not in way.answered]
    return "\n".join([f"{len(again)} of {len(full.answered)} questions", *again])
