{{/* What each service calls. Both its settings and the NetworkPolicies are made from this. */}}
{{- define "kozel.calls" -}}
gateway: [lobby, table, rating]
lobby: [table, rating, redis, nats, postgres]
table: [redis, nats]
rating: [table, nats, postgres]
bot: [table, nats]
{{- end }}

{{/* The port on which each part is called. Nobody calls the bot. */}}
{{- define "kozel.ports" -}}
gateway: 8080
lobby: 50051
table: 50051
rating: 50051
redis: 6379
nats: 4222
postgres: 5432
{{- end }}

{{- define "kozel.port" -}}
{{ get (include "kozel.ports" . | fromYaml) . }}
{{- end }}

{{/* The stores that the chart runs itself, as a YAML list. */}}
{{- define "kozel.ownStores" -}}
{{- $own := list }}
{{- range $store := list "redis" "nats" "postgres" }}
{{- $external := (get $.Values $store).external }}
{{- if not (or $external.url $external.existingSecret) }}{{ $own = append $own $store }}{{ end }}
{{- end }}
{{- toJson $own }}
{{- end }}

{{/* Not empty if the chart makes backups. */}}
{{- define "kozel.backsUp" -}}
{{- $enabled := toString (.Values.backup).enabled }}
{{- $isOurs := has "postgres" (include "kozel.ownStores" . | fromJsonArray) }}
{{- if or (eq $enabled "true") (and (eq $enabled "auto") $isOurs) }}true{{ end }}
{{- end }}

{{/* Takes (list $ service): its values over the defaults. */}}
{{- define "kozel.serviceValues" -}}
{{- $values := (first .).Values }}
{{- mustMergeOverwrite (deepCopy $values.defaults) (get $values (last .)) | toYaml }}
{{- end }}
