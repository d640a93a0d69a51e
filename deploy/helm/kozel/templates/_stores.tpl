{{/* What differs between the stores' containers. Each has its password in $PASSWORD, and its volume at `data`. */}}

{{- define "kozel.store.redis" -}}
data: /data
container:
  command:
    - sh
    - -ec
    - |
      # After a forced delete the old pod lives on for a moment, and may still be writing to the file.
      exec 9>/data/lock
      flock 9
      umask 077
      printf 'requirepass "%s"\n' "$PASSWORD" >/tmp/redis.conf
      exec redis-server /tmp/redis.conf --dir /data --appendonly yes --appendfsync always --save ''
  readinessProbe:
    exec:
      command: [sh, -c, 'REDISCLI_AUTH=$PASSWORD redis-cli ping | grep -q PONG']
{{- end }}

{{- define "kozel.store.nats" -}}
data: /data
config: |
  port: 4222
  http_port: 8222
  jetstream { store_dir: /data }
  authorization { user: kozel, password: $PASSWORD }
container:
  args: [--config, /etc/store/config]
  readinessProbe:
    httpGet: {path: /healthz, port: 8222}
{{- end }}

{{- define "kozel.store.postgres" -}}
data: /var/lib/postgresql
env:
  POSTGRES_USER: kozel
  POSTGRES_DB: kozel
  POSTGRES_PASSWORD: $(PASSWORD)
  POSTGRES_INITDB_ARGS: --encoding=UTF8
  # Below the volume's root, which is not ours to own.
  PGDATA: /var/lib/postgresql/kozel
container:
  args: [-c, max_connections=200]
  readinessProbe:
    exec:
      command: [pg_isready, --quiet, --host=127.0.0.1, --username=kozel]
{{- end }}
