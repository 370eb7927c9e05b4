# Two servers over one PostgreSQL, behind nginx. See docs/team.md.
# PUBLIC_URL is the address in the browser, such as https://tools.example.com/evals/.
name: steelyard

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  command: [serve, --host, 0.0.0.0, --public-url, "${PUBLIC_URL:-http://localhost:3000}"]
  environment:
    STEELYARD_DB: postgres://steelyard@postgres/steelyard
    PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for PostgreSQL}
    # For sign-in by name, passed on where they are set.
    STEELYARD_OIDC_ISSUER:
    STEELYARD_OIDC_CLIENT:
    STEELYARD_OIDC_SECRET:
    STEELYARD_OIDC_SCOPES:
    STEELYARD_OIDC_GROUPS_CLAIM:
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 1m

services:
  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: steelyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for PostgreSQL}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, steelyard]
      interval: 2s
      retries: 30
    restart: unless-stopped

  server-a: *server
  server-b: *server

  proxy:
    image: nginx:stable
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on: [server-a, server-b]
    restart: unless-stopped

volumes:
  postgres:
