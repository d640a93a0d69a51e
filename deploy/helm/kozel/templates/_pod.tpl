{{/* Takes (list $ values uid): where a pod may run, and what the restricted Pod Security level asks of it. */}}
{{- define "kozel.podBasics" -}}
automountServiceAccountToken: false
{{- /* A Service named kozel-table would put KOZEL_TABLE_PORT among our settings. */}}
enableServiceLinks: false
{{- with (first .).Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . }}
  {{- end }}
{{- end }}
{{- with pick (index . 1) "nodeSelector" "tolerations" "affinity" }}
{{ toYaml . }}
{{- end }}
securityContext:
  runAsNonRoot: true
  runAsUser: {{ last . }}
  runAsGroup: {{ last . }}
  fsGroup: {{ last . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "kozel.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes (list variable secret key). */}}
{{- define "kozel.fromSecret" -}}
- name: {{ index . 0 }}
  valueFrom:
    secretKeyRef: {name: {{ index . 1 }}, key: {{ index . 2 }}}
{{- end }}

{{/* Takes (list $ store): the variables that give its URL. */}}
{{- define "kozel.storeUrl" -}}
{{- $root := first . }}
{{- $store := last . }}
{{- $url := printf "KOZEL_%s_URL" (upper $store) }}
{{- $external := (get $root.Values $store).external }}
{{- if $external.existingSecret }}
{{- include "kozel.fromSecret" (list $url $external.existingSecret $external.key) }}
{{- else if $external.url }}
{{- include "kozel.fromSecret" (list $url (include "kozel.nameOf" (list $root "stores")) $store) }}
{{- else }}
{{- $forms := dict "redis" "redis://:$(%s)@%s/0" "nats" "nats://kozel:$(%s)@%s" "postgres" "postgresql://kozel:$(%s)@%s/kozel" }}
{{- $address := printf "%s:%s" (include "kozel.hostOf" .) (include "kozel.port" $store) }}
{{- $password := printf "%s_PASSWORD" (upper $store) }}
{{- include "kozel.fromSecret" (list $password (include "kozel.secretName" $root) (printf "%s-password" $store)) }}
- name: {{ $url }}
  value: {{ printf (get $forms $store) $password $address | quote }}
{{- end }}
{{- end }}

{{/* Takes (list $ service). */}}
{{- define "kozel.env" -}}
{{- $root := first . }}
{{- $service := last . }}
{{- $own := include "kozel.serviceValues" . | fromYaml }}
{{- $secret := include "kozel.secretName" $root }}
{{- /* Plain settings go through one map, since Helm 4 refuses a name that stands twice. */}}
{{- $plain := dict "KOZEL_DRAIN_SECONDS" $own.drainSeconds }}
{{- include "kozel.fromSecret" (list "KOZEL_SECRET" $secret "secret") }}
{{- /* `helm upgrade --reuse-values` from an earlier release has neither value. */}}
{{- if and $root.Values.timeZone (has $service (list "gateway" "lobby" "rating")) }}
{{- $_ := set $plain "KOZEL_TIME_ZONE" $root.Values.timeZone }}
{{- end }}
{{- if and $root.Values.evening (eq $service "lobby") }}
{{- $_ := set $plain "KOZEL_EVENING" (ternary $root.Values.evening.time "off" $root.Values.evening.enabled) }}
{{- end }}
{{- if eq $service "gateway" }}
{{- $_ := merge $plain (include "kozel.proxySettings" $root | fromYaml) }}
{{ include "kozel.fromSecret" (list "KOZEL_OPERATOR_TOKEN" $secret "operator-token") }}
{{- else if eq $service "bot" }}
{{- $_ := set $plain "KOZEL_WARM_FIRST" true }}
{{- else if eq $service "table" }}
- name: KOZEL_ADVERTISE_HOST
  valueFrom:
    fieldRef: {fieldPath: status.podIP}
{{- end }}
{{- with eq $service "lobby" | ternary (include "kozel.telegramToken" $root) "" }}
{{- $_ := set $plain "KOZEL_PUBLIC_ORIGIN" (include "kozel.publicOrigin" $root) }}
{{ . }}
{{- end }}
{{- if eq $service "lobby" }}
{{- with $root.Values.push }}
{{- $_ := set $plain "KOZEL_PUSH" .enabled }}
{{- with .hosts }}{{ $_ := set $plain "KOZEL_PUSH_HOSTS" (join "," .) }}{{ end }}
{{- if or .existingSecret .key }}
{{ include "kozel.fromSecret" (list "KOZEL_PUSH_KEY" (.existingSecret | default (include "kozel.nameOf" (list $root "push"))) "push-key") }}
{{- end }}
{{- end }}
{{- end }}
{{- range $callee := get (include "kozel.calls" . | fromYaml) $service }}
{{- $address := printf "%s:%s" (include "kozel.hostOf" (list $root $callee)) (include "kozel.port" $callee) }}
{{- $external := (get $root.Values $callee).external }}
{{- if $external }}
{{ include "kozel.storeUrl" (list $root $callee) }}
{{- else }}
{{- $_ := set $plain (printf "KOZEL_%s_TARGET" (upper $callee)) (printf "dns:///%s" $address) }}
{{- end }}
{{- with ($external).sentinelPasswordKey }}
{{- $holder := required "redis.external.sentinelPasswordKey is a key of redis.external.existingSecret: set that too." $external.existingSecret }}
{{ include "kozel.fromSecret" (list "KOZEL_REDIS_SENTINEL_PASSWORD" $holder .) }}
{{- end }}
{{- if and $external $external.caSecret }}
{{- $_ := set $plain (printf "KOZEL_%s_CA_FILE" (upper $callee)) (printf "/etc/kozel/%s/ca.crt" $callee) }}
{{- end }}
{{- end }}
{{- range $settings := list $root.Values.env $own.env }}
{{- range $name, $value := $settings }}{{ $_ := set $plain $name $value }}{{ end }}
{{- end }}
{{- range $name, $value := $plain }}
- name: {{ $name }}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
{{- end }}
{{- end }}
