import json
from dataclasses import asdict

import click

from mindreader.cli.options import json_option, port_option
from mindreader.doctor import examine

_COLOURS = {"ok": "green", "problem": "red", "unknown": "yellow"}


@click.command("doctor")
@port_option
@json_option
def command(port: str | None, as_json: bool) -> None:
    """Check a box and this computer, and say how to mend what is wrong.

    It looks at the port, permission, versions, stuck buttons, recent resets, the commutator, the archive and the disk.
    It does not interrupt play, and reads the archive if the exhibit has the port. Exit status 1 means a problem.
    """
    diagnoses = examine(port)
    healthy = all(diagnosis.status != "problem" for diagnosis in diagnoses)
    if as_json:
        click.echo(json.dumps({"healthy": healthy, "checks": list(map(asdict, diagnoses))}, indent=2))
    else:
        for diagnosis in diagnoses:
            status = click.style(f"{diagnosis.status:<9}", fg=_COLOURS[diagnosis.status])
            click.echo(f"{diagnosis.check:<12}{status}{diagnosis.finding}")
            if diagnosis.remedy:
                click.echo(f"{'':<21}{diagnosis.remedy}")
    raise SystemExit(0 if healthy else 1)
