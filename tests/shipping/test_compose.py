"""No Docker engine is assumed, so these read the files and run the services' commands directly."""

import json
import os
import re
import subprocess
import sys
import tomllib
from contextlib import ExitStack, closing
from pathlib import Path

import yaml

from tests.clients import assert_resets_a_password, reset_command
from tests.servers import ROOT, Process, Server, laptop_environment, new_database, wait_until
from tests.shipping.whole_event import run_whole_event

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
WORKERS = ("worker", "standings", "webhooks", "push", "jobs")
BACKGROUND = (*WORKERS, "beat")


def test_everything_waits_for_the_one_migration_step():
    assert "--no-migrate" in SERVICES["web"]["command"]
    for name in ("web", *BACKGROUND):
        assert SERVICES[name]["depends_on"]["migrate"] == {"condition": "service_completed_successfully"}


def test_whatever_is_waited_for_has_a_health_check():
    awaited = {
        name
        for service in SERVICES.values()
        for name, wait in service.get("depends_on", {}).items()
        if wait["condition"] == "service_healthy"
    }
    assert awaited == {"postgres", "redis"}
    assert all("healthcheck" in SERVICES[name] for name in (*awaited, "web", *WORKERS))


def test_push_never_waits_behind_webhooks():
    commands = {name: " ".join(SERVICES[name]["command"]) for name in WORKERS}
    assert "--queues webhooks --exclude-queues push " in commands["webhooks"]
    assert "--queues push " in commands["push"]


def test_no_secret_has_a_default():
    secrets = [
        value
        for service in SERVICES.values()
        for name, value in service.get("environment", {}).items()
        if re.search("PASSWORD|SECRET", name)
    ]
    assert secrets
    assert all(re.fullmatch(r"\$\{\w+:\?.*\}", value) for value in secrets)


def test_only_the_web_server_is_published():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web"]


def test_the_data_is_on_named_volumes():
    for name in ("web", *WORKERS, "postgres"):
        (mount,) = SERVICES[name]["volumes"]
        assert mount.partition(":")[0] in COMPOSE["volumes"]


def test_the_image_does_not_run_as_root():
    assert re.findall(r"(?m)^USER (\w+)", DOCKERFILE) == ["podium"]


def test_the_image_is_given_all_that_the_wheel_holds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    admitted = re.findall(r"(?m)^!(.+)", (ROOT / ".dockerignore").read_text())
    held = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    assert {*held, "hatch_build.py"} <= set(admitted)


def interpolated(text, given):
    """`${NAME:-default}`, `${NAME:?complaint}` and `$$`, as Compose reads them."""

    def value(match):
        name, kind, default = match.groups()
        return given[name] if kind == "?" else given.get(name, default)

    return re.sub(r"\$\{(\w+):([-?])(.*?)\}", value, text).replace("$$", "$")


def test_the_services_commands_run_a_whole_event_in_their_environment(tmp_path, own_postgresql, own_redis):
    """Only the addresses and the data folder differ from a container's."""
    given = {"PODIUM_URL": "http://podium.test", "POSTGRES_PASSWORD": "a p@ssword"}
    stated = SERVICES["web"]["environment"]
    assert all(SERVICES[name]["environment"] == stated for name in ("migrate", *BACKGROUND))
    variables = dict(re.findall(r"(?m)^(?:ENV| +) ([A-Z_]+)=(\S+)", DOCKERFILE))
    variables |= {name: interpolated(value, given) for name, value in stated.items() if value is not None}
    variables |= {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PODIUM_DATA_DIR": str(tmp_path / "data"),
        "CELERY_BROKER_URL": own_redis.url,
        "PODIUM_BROKER_PREFIX": "compose:",
    }
    with ExitStack() as cleanup:
        variables["DATABASE_URL"] = cleanup.enter_context(new_database(own_postgresql.url))
        environment = laptop_environment(tmp_path, **variables)
        web = cleanup.enter_context(closing(Server(tmp_path, environment)))

        def succeeds(command):
            return subprocess.run(command, env=environment, cwd=tmp_path).returncode == 0

        def is_healthy(name):
            kind, *test = SERVICES[name]["healthcheck"]["test"]
            test = [interpolated(word, given).replace(":8000", f":{web.port}") for word in test]
            return succeeds(["sh", "-c", *test] if kind == "CMD-SHELL" else test)

        def start(name):
            process = Process(environment, tmp_path / f"{name}.log", "-m", *SERVICES[name]["command"])
            return cleanup.enter_context(closing(process))

        assert succeeds(SERVICES["migrate"]["command"])
        assert not is_healthy("web")
        worker, standings, *_, beat = map(start, BACKGROUND)
        podium, serve, *options = SERVICES["web"]["command"]
        assert (podium, serve) == ("podium", "serve")
        web.start(*options)
        run_whole_event(web, tmp_path)
        inside = reset_command(web, "organizer").removeprefix("docker compose exec web ").split()
        assert_resets_a_password(web, subprocess.check_output(inside, env=environment, text=True).strip())
        wait_until(lambda: all(map(is_healthy, ("web", *WORKERS))), "the health checks")
        beat.wait_for_output("beat: Starting")
        done = standings.wait_for_output(r".*Task tournaments\.tasks\.compute\S+ succeeded.*\n")[0]
        assert json.loads(done)["level"] == "INFO"
        assert "tournaments.tasks.compute[" not in worker.output
