#!/usr/bin/env bash
# Backs PostgreSQL up, and restores it. docs/kubernetes.md has the commands.
set -euo pipefail
shopt -s nullglob
umask 077
export LC_ALL=C
cd "$BACKUP_FOLDER"
# As the services do: a Secret made from a file ends in a newline.
IFS=$' \t\r' read -r url <<<"$KOZEL_POSTGRES_URL"

usage() {
  echo 'Usage: backup now | list | restore FILE' >&2
  exit 2
}

# Only a whole backup ever has such a name. The oldest is first.
backups() {
  for file in kozel-????????T??????Z.sql.gz; do echo "$file"; done
}

is_whole() {
  gzip --decompress --stdout -- "$1" | tail -n 20 | grep '^-- PostgreSQL database dump complete' >/dev/null
}

# Prints the backups whose first line is $1, or names no site. After a loss, dumps of the new and empty
# database must not push the good ones out.
backups_of() {
  local file first
  for file in $(backups); do
    first=$(gzip --decompress --stdout -- "$file" 2>/dev/null | head -n 1 || true)
    if [[ $first == "$1" || $first != '-- Site '[0-9]* ]]; then echo "$file"; fi
  done
}

# Held until the script exits.
lock() {
  exec 9>.lock
  flock 9
}

# A silent server would otherwise hold up every later backup.
ask() {
  timeout "$BACKUP_EVERY_SECONDS" "$@" --dbname "$url"
}

back_up() {
  lock
  trap 'rm -f .partial' EXIT
  local name site
  name=kozel-$(date -u +%Y%m%dT%H%M%SZ).sql.gz
  # A site is known by when its first player came: a restore keeps that, and a loss changes it.
  site="-- Site $(ask psql --no-psqlrc --tuples-only --no-align \
    --command 'SELECT extract(epoch FROM min(created_at)) FROM lobby.players')"
  { echo "$site" && ask pg_dump --no-owner --no-privileges --strict-names --schema lobby --schema rating; } |
    gzip >.partial
  is_whole .partial
  sync .partial
  mv .partial "$name"
  sync .
  backups_of "$site" | { grep -vx "$name" || true; } | head -n "-$((BACKUP_KEEP - 1))" | xargs -r rm --
  echo "$name"
}

is_due() {
  local newest
  newest=$(backups | tail -n 1)
  [[ -z $newest ]] || (($(date +%s) - $(date -r "$newest" +%s) >= BACKUP_EVERY_SECONDS))
}

# The time comes from the files, so a restart neither skips a backup nor adds one.
schedule() {
  trap exit TERM
  while true; do
    if is_due; then
      bash "$0" now &
      wait $! || echo 'The backup failed, and is tried again in a minute.' >&2
    fi
    sleep 60 &
    wait $!
  done
}

restore() {
  lock
  if ! is_whole "$1"; then
    echo "$1 is not a whole backup. Nothing was changed." >&2
    exit 1
  fi
  # psql's own --single-transaction would commit whatever it had got when its input broke off.
  { echo 'BEGIN; SET client_min_messages = warning; DROP SCHEMA IF EXISTS lobby, rating CASCADE;' &&
    gzip --decompress --stdout -- "$1" && echo 'COMMIT;'; } |
    psql --dbname "$url" --no-psqlrc --quiet --set ON_ERROR_STOP=1 >/dev/null
  echo "Restored $1."
}

case "${1-}:$#" in
  schedule:1) schedule ;;
  now:1) back_up ;;
  list:1) backups ;;
  restore:2) restore "$2" ;;
  *) usage ;;
esac
