#!/bin/sh
# Puts a backup in place of the game's database. The old database stays on the volume, in a folder of its own.
set -eu
exec <"${1:?Name the backup to restore.}"
cd "$(dirname "$0")/.."

# `gridcade backup` checks every page, so a damaged file ends this script while the game is still running.
# The script looks for its message, since `run` loses the exit status under some versions of Podman.
docker compose run --rm -T game sh -ec '
  rm -f /data/restored.sqlite
  cat >/tmp/upload.sqlite
  test -s /tmp/upload.sqlite || { echo "The backup is empty." >&2; exit 1; }
  DATABASE_URL=sqlite:/tmp/upload.sqlite gridcade backup /data/restored.sqlite' | grep 'Backed up' >/dev/null

docker compose stop game
docker compose run --rm -T game sh -ec '
  old="/data/replaced-$(date -u +%Y-%m-%dT%H%M%SZ)"
  mkdir "$old"
  find /data -maxdepth 1 -name "gridcade.sqlite*" -exec mv {} "$old" \;
  mv /data/restored.sqlite /data/gridcade.sqlite
  echo "The old database is in $old."'
docker compose up --detach game
