{{- /* Takes (list $ component labels). The operator's labels win, since others select by them. */}}
{{- define "kozel.monitoringMetadata" -}}
{{- $metadata := include "kozel.metadata" (initial .) | fromYaml }}
{{- $_ := mergeOverwrite $metadata.labels (last . | default dict) }}
{{- toYaml $metadata }}
{{- end }}

{{- if .Values.monitoring.podMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "kozel.monitoringMetadata" (list $ "metrics" .Values.monitoring.podMonitor.labels) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- omit (include "kozel.selector" (list $ "any") | fromYaml) "app.kubernetes.io/component" | toYaml | nindent 6 }}
    matchExpressions:
      - key: app.kubernetes.io/component
        operator: In
        values: {{ append (include "kozel.calls" . | fromYaml | keys) "backup" | sortAlpha | toJson }}
  # The alerts and dashboards use these, under the names that scraping by annotation gives them too.
  podTargetLabels: [app.kubernetes.io/name, app.kubernetes.io/component]
  podMetricsEndpoints:
    - port: ops
{{- end }}

{{- if .Values.monitoring.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "kozel.monitoringMetadata" (list $ "alerts" .Values.monitoring.alerts.labels) | nindent 2 }}
spec:
  {{- $ours := printf "namespace=%q" .Release.Namespace }}
  {{- $file := .Files.Get "files/alerts.yaml" | replace `namespace=~".+"` $ours | fromYaml }}
  {{- $unwanted := dict "KozelBackupTooOld" (not (include "kozel.backsUp" .)) "KozelPlayersShareAddress" .Values.gateway.allowSharedAddress }}
  {{- range $group := $file.groups }}
  {{- $rules := list }}
  {{- range .rules }}{{ if not (get $unwanted .alert) }}{{ $rules = append $rules . }}{{ end }}{{ end }}
  {{- $_ := set $group "rules" $rules }}
  {{- end }}
  {{- toYaml $file | nindent 2 }}
{{- end }}

{{- if .Values.monitoring.dashboards.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "kozel.monitoringMetadata" (list $ "dashboards" .Values.monitoring.dashboards.labels) | nindent 2 }}
data:
  {{- (.Files.Glob "files/dashboards/*.json").AsConfig | nindent 2 }}
{{- end }}
