# Needs PODIUM_URL and POSTGRES_PASSWORD, in the environment or in .env. See docs/hosting.md.
name: podium

x-podium: &podium
  build: .
  init: true
  restart: unless-stopped
  environment:
    PODIUM_URL: ${PODIUM_URL:?Set it to the address that phones use, such as https://podium.example.org}
    PODIUM_OPEN_SIGNUP: ${PODIUM_OPEN_SIGNUP:-false}
    # A proxy on the host arrives from the gateway of Docker's network, which is in one of these ranges.
    PODIUM_PROXIES: ${PODIUM_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    PODIUM_COMMAND: docker compose exec web podium
    DATABASE_URL: postgresql://podium@postgres/podium
    # Apart from the URL, where some characters would need escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set it to a long random password}
    CELERY_BROKER_URL: redis://redis:6379/0
    # With no value here, these are passed on only where they are set.
    PODIUM_EMAIL_URL:
    PODIUM_EMAIL_FROM:
    PODIUM_PRIVATE_WEBHOOKS:
    PODIUM_SCRYFALL_URL:
    EXPORT_ONLINE_API_URL:
    EXPORT_ONLINE_API_KEY:
    TOURNAMENT_ID:
  volumes:
    - data:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  migrate:
    <<: *podium
    command: [podium, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *podium
    command: [podium, serve, --no-migrate]
    ports:
      - ${PODIUM_PUBLISH:-8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 8s
      start_period: 30s

  # Odds, old rounds' standings and periodic tasks.
  worker:
    <<: *podium
    command: [celery, --app, podium.celery, worker, --queues, celery, --exclude-queues, standings, --concurrency, "2", --loglevel, INFO]
    cpu_shares: &yields 128 # Against the default of 1024. A process's own priority counts only within its container.
    healthcheck: &worker-health
      test: [CMD-SHELL, "celery --app podium.celery inspect ping --timeout 5 --destination celery@$$(hostname)"]
      interval: 60s
      timeout: 20s
      start_period: 30s

  # Live standings only, so that they never wait behind slow work.
  standings:
    <<: *podium
    command: [celery, --app, podium.celery, worker, --queues, standings, --hostname, standings@%h, --concurrency, "2", --loglevel, INFO]
    healthcheck:
      <<: *worker-health
      test: [CMD-SHELL, "celery --app podium.celery inspect ping --timeout 5 --destination standings@$$(hostname)"]

  # Apart from the others, so that a slow receiver holds up only webhooks.
  webhooks:
    <<: *podium
    command: [celery, --app, podium.celery, worker, --queues, webhooks, --exclude-queues, push, --hostname, webhooks@%h, --concurrency, "4", --loglevel, INFO]
    healthcheck:
      <<: *worker-health
      test: [CMD-SHELL, "celery --app podium.celery inspect ping --timeout 5 --destination webhooks@$$(hostname)"]

  # Push notifications. One task sends them all, side by side.
  push:
    <<: *podium
    command: [celery, --app, podium.celery, worker, --queues, push, --hostname, push@%h, --concurrency, "1", --loglevel, INFO]
    healthcheck:
      <<: *worker-health
      test: [CMD-SHELL, "celery --app podium.celery inspect ping --timeout 5 --destination push@$$(hostname)"]

  # Imports, restores and big exports. One account's run one after another.
  jobs:
    <<: *podium
    command: [celery, --app, podium.celery, worker, --queues, jobs, --hostname, jobs@%h, --concurrency, "2", --loglevel, INFO]
    cpu_shares: *yields
    healthcheck:
      <<: *worker-health
      test: [CMD-SHELL, "celery --app podium.celery inspect ping --timeout 5 --destination jobs@$$(hostname)"]

  beat:
    <<: *podium
    # Its default scheduler keeps a file, which a schedule of short intervals has no use for.
    command: [celery, --app, podium.celery, beat, --scheduler, "celery.beat:Scheduler", --loglevel, INFO]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: podium
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the socket also answers while the image is still creating the database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, podium]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing is kept: Redis holds only queued tasks, and lost ones are queued again.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
