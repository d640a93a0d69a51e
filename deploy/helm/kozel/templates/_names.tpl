{{/* Short enough for the names that a StatefulSet makes from it. */}}
{{- define "kozel.name" -}}
{{- ternary .Release.Name (printf "%s-kozel" .Release.Name) (contains "kozel" .Release.Name) | trunc 40 | trimSuffix "-" }}
{{- end }}

{{- define "kozel.secretName" -}}
{{ .Values.existingSecret | default (include "kozel.name" .) }}
{{- end }}

{{- define "kozel.image" -}}
{{- $tag := .Values.image.tag | default .Chart.AppVersion -}}
{{ .Values.image.repository }}:{{ kindIs "string" $tag | ternary $tag (int64 $tag) }}
{{- end }}

{{/* The rest take (list $ component). */}}

{{- define "kozel.nameOf" -}}
{{ include "kozel.name" (first .) }}-{{ last . }}
{{- end }}

{{- define "kozel.hostOf" -}}
{{ include "kozel.nameOf" . }}.{{ (first .).Release.Namespace }}.svc.{{ (first .).Values.clusterDomain }}
{{- end }}

{{- define "kozel.selector" -}}
app.kubernetes.io/name: kozel
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "kozel.labels" -}}
{{- $root := first . -}}
{{ include "kozel.selector" . }}
app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $root.Release.Service }}
helm.sh/chart: {{ $root.Chart.Name }}-{{ $root.Chart.Version }}
{{- end }}

{{- define "kozel.metadata" -}}
name: {{ include "kozel.nameOf" . }}
namespace: {{ (first .).Release.Namespace }}
labels:
  {{- include "kozel.labels" . | nindent 2 }}
{{- end }}
