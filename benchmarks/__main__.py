import argparse
import sys
from importlib import import_module

NAMES = (
    "standings",
    "pairing",
    "catan",
    "open_play",
    "files",
    "deck_command",
    "decklists",
    "cards",
    "repair",
    "push",
    "ratings",
    "store",
    "laptop",
    "hosted",
    "friday",
)
WITH_PARTS = ("laptop:", "hosted:", "friday:")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure each target.")
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f"{', '.join(NAMES)}; all by default. Parts follow colons: friday:hosted:import, laptop:room",
    )
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES and not name.startswith(WITH_PARTS)]:
        parser.error(f"no benchmark is named {unknown[0]}; choose from {', '.join(NAMES)}")
    missed = False
    for name in names:
        print(name)
        module, *parts = name.split(":")
        for result in import_module(f"benchmarks.{module}").run(*parts):
            print(
                f"  {'holds' if result.holds else 'MISSED':6}  {result.target}: {result.measured}", flush=True
            )
            missed |= not result.holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
