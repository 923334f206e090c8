#!/usr/bin/env bash
# A scratch PostgreSQL for the hub's tests and benchmark, on loopback. Its address is in the file `url` of its folder.
#   export RPGRAPH_TEST_DATABASE=$(scripts/test-database.sh create)
#   scripts/test-database.sh restart | remove
set -euo pipefail
PATH=$PATH:$(ls -d /usr/lib/postgresql/*/bin 2>/dev/null | sort -V | tail -n 1 || true)

# PostgreSQL refuses to run as root.
as_owner() { if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- env PATH="$PATH" "$@"); else "$@"; fi; }
control() { as_owner pg_ctl --silent --wait --pgdata="$folder/data" --log="$folder/log" "$@"; }

if [ "$1" = create ]; then
  folder=$(as_owner mktemp -d)
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => s.close(void console.log(String(s.address().port))))')
  password=$(node -p 'crypto.randomUUID()')
  as_owner sh -c 'cat >"$0"' "$folder/password" <<<"$password"
  as_owner initdb --no-sync --username=hub --auth=scram-sha-256 --pwfile="$folder/password" --encoding=UTF8 --locale=C "$folder/data" >/dev/null
  control --options="-p $port -k $folder -h 127.0.0.1" start
  echo "postgres://hub:$password@127.0.0.1:$port/postgres" >"$folder/url"
  echo "$folder"
  exit
fi

folder=$RPGRAPH_TEST_DATABASE
case $1 in
  # As after a crash: no connection is told, and the log is replayed.
  restart) control --mode=immediate restart ;;
  remove) control --mode=immediate stop && rm -rf "$folder" ;;
esac
