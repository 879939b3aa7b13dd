#!/bin/sh
# Copies the running game's database to a new file in backups/, and prints the file's path.
set -eu
cd "$(dirname "$0")/.."

name="$(date -u +%Y-%m-%dT%H%M%SZ).sqlite"
mkdir -p -m 700 backups
trap 'docker compose exec -T game rm -f "/data/$name"; rm -f "backups/$name.partial"' EXIT

docker compose exec -T game gridcade backup "/data/$name" >/dev/null
docker compose exec -T game cat "/data/$name" >"backups/$name.partial"
mv "backups/$name.partial" "backups/$name"
echo "$PWD/backups/$name"
