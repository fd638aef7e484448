# Settings go in a file named .env beside this one (see docs/operations.md). The two passwords are required.
# Files are kept in the volume `data`, or in a bucket if .env has TERMLOOM_STORAGE_URL.
name: termloom

x-termloom: &termloom
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    TERMLOOM_DATABASE_URL: postgresql://termloom:${POSTGRES_PASSWORD:?put one in .env, in letters and digits}@postgres/termloom
    TERMLOOM_REDIS_URL: redis://:${REDIS_PASSWORD:?put one in .env, in letters and digits}@redis/0
    # The port is published on loopback alone, and a proxy on the host arrives from an address that Docker chooses.
    TERMLOOM_TRUSTED_PROXY: "*"
  volumes:
    - data:/data
    - cache:/cache
    - ${INBOX:-inbox}:/data/inbox
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

x-patience: &patience
  interval: 30s
  timeout: 20s
  retries: 3
  start_period: 60s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 512m
    environment:
      POSTGRES_USER: termloom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
      POSTGRES_INITDB_ARGS: --encoding UTF8 --locale C.UTF-8
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      <<: *patience
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "termloom"]
      interval: 5s

  # It needs no volume: the database decides what is done, and lost messages are sent again.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", "", "--requirepass", "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      <<: *patience
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s

  site:
    <<: *termloom
    command: ["serve", "--host", "0.0.0.0"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *patience
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/?only=database')"]

  worker:
    <<: *termloom
    command: ["worker"]
    stop_grace_period: 2m
    healthcheck:
      <<: *patience
      test: ["CMD", "termloom", "health", "--only", "worker"]

  beat:
    <<: *termloom
    command: ["beat"]
    healthcheck:
      <<: *patience
      test: ["CMD", "termloom", "health", "--only", "beat"]

volumes:
  database:
  data:
  cache:
  inbox:
