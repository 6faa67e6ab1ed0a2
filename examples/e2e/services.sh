#!/usr/bin/env bash
# Starts or stops the example's PostgreSQL and Unleash, both on loopback: services.sh start|stop
# Needs PostgreSQL's server programs, and Node.js 20 with npm.
set -euo pipefail

pg_port=${SHOP_POSTGRES_PORT:-15432}
unleash_port=${SHOP_UNLEASH_PORT:-14242}
unleash_version=6.10.1
unleash_home=${XDG_CACHE_HOME:-$HOME/.cache}/prebug/unleash-$unleash_version
# A link to the folder of the running services, which the postgres user must be able to reach.
state=$(cd "$(dirname "$0")" && pwd)/.services

pg_bin=$(find /usr/lib/postgresql -name pg_ctl -printf '%h\n' 2>/dev/null | sort -V | tail -n 1 || true)
pg_bin=${pg_bin:-$(pg_config --bindir)}

# PostgreSQL refuses to run as root.
pg() {
  local program=$pg_bin/$1
  shift
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$program" "$@"); else "$program" "$@"; fi
}

start_postgres() {
  mkdir "$folder/postgres"
  if [ "$(id -u)" = 0 ]; then chown postgres "$folder/postgres"; fi
  pg initdb --no-sync -A trust -U shop -E UTF8 --no-locale -D "$folder/postgres" >/dev/null
  pg pg_ctl -s -w -D "$folder/postgres" -l "$folder/postgres/server.log" start \
    -o "-p $pg_port -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off" ||
    { cat "$folder/postgres/server.log" >&2; return 1; }
  for database in shop unleash scratch; do
    pg createdb -h 127.0.0.1 -p "$pg_port" -U shop "$database"
  done
}

start_unleash() {
  if [ ! -e "$unleash_home/installed" ]; then
    mkdir -p "$unleash_home"
    npm install --prefix "$unleash_home" --loglevel=error --no-audit --no-fund --ignore-scripts \
      "unleash-server@$unleash_version"
    touch "$unleash_home/installed"
  fi
  # The tokens guard nothing but this throwaway server.
  DATABASE_URL=postgres://shop:shop@127.0.0.1:$pg_port/unleash DATABASE_SSL=false \
    HTTP_HOST=127.0.0.1 HTTP_PORT=$unleash_port CHECK_VERSION=false SEND_TELEMETRY=false \
    INIT_ADMIN_API_TOKENS='*:*.example-admin-token' \
    INIT_CLIENT_API_TOKENS='default:development.example-client-token' \
    CLIENT_FEATURE_CACHING_ENABLED=false LOG_LEVEL=info TZ=UTC \
    node "$unleash_home/node_modules/unleash-server/dist/server.js" </dev/null >"$folder/unleash.log" 2>&1 &
  local pid=$!
  echo "$pid" >"$folder/unleash.pid"
  for _ in $(seq 360); do
    if grep -q 'Unleash has started' "$folder/unleash.log"; then return; fi
    kill -0 "$pid" 2>/dev/null || break
    sleep 0.5
  done
  echo "Unleash did not start:" >&2
  tail -n 40 "$folder/unleash.log" >&2
  return 1
}

stop() {
  [ -L "$state" ] || return 0
  folder=$(readlink "$state")
  # After a reboot the id may be another program's.
  if pid=$(cat "$folder/unleash.pid" 2>/dev/null) && ps -ww -p "$pid" -o args= | grep -q unleash-server; then
    kill -KILL "$pid"
  fi
  if pg pg_ctl -D "$folder/postgres" status >/dev/null 2>&1; then
    pg pg_ctl -s -w -m fast -D "$folder/postgres" stop
  fi
  rm -rf "$folder" "$state"
}

case ${1:-} in
  start)
    stop
    folder=$(mktemp -d /tmp/prebug-shop.XXXXXX)
    chmod 711 "$folder"
    ln -s "$folder" "$state"
    trap stop EXIT
    start_postgres
    start_unleash
    trap - EXIT
    echo "PostgreSQL is on 127.0.0.1:$pg_port, and Unleash on 127.0.0.1:$unleash_port."
    ;;
  stop) stop ;;
  *)
    echo "Usage: $0 start|stop" >&2
    exit 2
    ;;
esac
