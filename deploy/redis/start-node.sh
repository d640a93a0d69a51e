#!/bin/sh
# Starts a Redis node in the role that a majority of the Sentinels give it.
#
# A primary that came back empty before the failover would empty its replicas too. So a node with no data
# never starts as the primary: it waits until another has been promoted. Only the very first start of the
# first primary is made without this script. REDISCLI_AUTH is the Sentinels' password.
set -eu
if [ $# -lt 5 ]; then
  echo "usage: $0 SERVICE OWN_HOST:PORT SENTINEL:PORT,... DATA_FOLDER REDIS_CONF [OPTION...]" >&2
  exit 2
fi
service=$1 me=$2 sentinels=$(echo "$3" | tr , ' ') data=$4 conf=$5
shift 5
majority=$(($(echo "$sentinels" | wc -w) / 2 + 1))

named_by_majority() {
  for sentinel in $sentinels; do
    # shellcheck disable=SC2086
    timeout 1 redis-cli ${REDISCLI_OPTIONS:-} -h "${sentinel%:*}" -p "${sentinel##*:}" \
      sentinel get-master-addr-by-name "$service" 2>/dev/null | paste -sd: -
  done | grep -E ':[0-9]+$' | sort | uniq -c | awk -v least="$majority" '$1 >= least { print $2 }'
}

while :; do
  primary=$(named_by_majority)
  if [ -z "$primary" ]; then
    echo "waiting for a majority of the Sentinels to name the primary" >&2
  elif [ "$primary" != "$me" ]; then
    exec redis-server "$conf" --dir "$data" "$@" --replicaof "${primary%:*}" "${primary##*:}"
  elif [ -d "$data/appendonlydir" ]; then
    exec redis-server "$conf" --dir "$data" "$@" --replicaof no one
  else
    echo "this node is the primary and has no data: waiting for a failover" >&2
  fi
  sleep 0.5
done
