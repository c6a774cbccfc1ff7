"""The floor: a one-command Typer program that prints one rich table."""

import typer
from rich.console import Console
from rich.table import Table

app = typer.Typer()


@app.command()
def main(name: str = "Prenglar") -> None:
    table = Table("System", "Distance")
    table.add_row(name, "8 ly")
    Console().print(table)


app()
