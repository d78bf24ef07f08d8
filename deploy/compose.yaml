# Put CENTIBAN_HOST, CENTIBAN_TIME_ZONE and DATABASE_PASSWORD in a file .env beside this one, then:
#   docker compose up --detach --build && docker compose logs upgrade
name: centiban

x-centiban: &centiban
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  environment:
    CENTIBAN_URL: https://${CENTIBAN_HOST:?the name that people type, such as tests.school.example}
    CENTIBAN_TIME_ZONE: ${CENTIBAN_TIME_ZONE:?such as Europe/London}
    DATABASE_URL: postgresql://centiban:${DATABASE_PASSWORD:?letters and digits}@database/centiban
    CELERY_BROKER_URL: redis://redis/0
  volumes: [data:/data]
  depends_on:
    upgrade: {condition: service_completed_successfully}

services:
  upgrade:
    <<: *centiban
    restart: "no"
    command: centiban upgrade
    depends_on:
      database: {condition: service_healthy}
  web:
    <<: *centiban
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      interval: 30s
  worker:
    <<: *centiban
    command: celery -A cat_app.celery worker
  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./certificates:/etc/nginx/certificates:ro
    # nginx looks up the web container's address only when it starts.
    depends_on:
      web: {condition: service_started, restart: true}
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: centiban
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, centiban]
      interval: 3s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]  # Jobs are rows in the database; Redis keeps nothing.

volumes:
  data:
  database:
