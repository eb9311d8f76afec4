"""No Docker engine is assumed, so these read the files and run the services' commands directly."""

import re
from contextlib import closing

import yaml

from tests.servers import ROOT, Process, laptop_environment

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]


def test_everything_waits_for_the_one_migration_step():
    assert "--no-migrate" in SERVICES["web"]["command"]
    for name in ("web", "worker", "beat"):
        assert SERVICES[name]["depends_on"]["migrate"] == {"condition": "service_completed_successfully"}


def test_whatever_is_waited_for_has_a_health_check():
    awaited = {
        name
        for service in SERVICES.values()
        for name, wait in service.get("depends_on", {}).items()
        if wait["condition"] == "service_healthy"
    }
    assert awaited == {"postgres", "redis"}
    assert all("healthcheck" in SERVICES[name] for name in (*awaited, "web", "worker"))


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
    for name in ("web", "worker", "postgres"):
        (mount,) = SERVICES[name]["volumes"]
        assert mount.partition(":")[0] in COMPOSE["volumes"]


def test_the_image_does_not_run_as_root():
    assert re.findall(r"(?m)^USER (\w+)", (ROOT / "Dockerfile").read_text()) == ["podium"]


def test_the_beat_command_starts(tmp_path):
    environment = laptop_environment(tmp_path, CELERY_BROKER_URL="memory://")
    with closing(Process(environment, tmp_path / "beat.log", "-m", *SERVICES["beat"]["command"])) as beat:
        beat.wait_for_output("beat: Starting")
