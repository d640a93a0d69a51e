{{- /*
The first release's chart made the Secret itself. While Helm owns it, it stays in the manifest as it is: Helm 3 cannot
roll back to a manifest with an object that exists and is not in the current one.
*/}}
{{- $before := empty .Values.existingSecret | ternary (include "kozel.name" .) "" }}
{{- with $before }}{{ $before = lookup "v1" "Secret" $.Release.Namespace . }}{{ end }}
{{- if and $before (eq (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $before) .Release.Name) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "kozel.name" . }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "kozel.labels" (list . "secrets") | nindent 4 }}
  annotations:
    # The stores' volumes outlive an uninstall, and cannot be opened without these.
    helm.sh/resource-policy: keep
data:
  {{- toYaml $before.data | nindent 2 }}
{{- end }}
{{- $urls := dict }}
{{- range $store := list "redis" "nats" "postgres" }}
{{- with (get $.Values $store).external.url }}{{ $_ := set $urls $store (b64enc .) }}{{ end }}
{{- end }}
{{- $given := dict "stores" $urls }}
{{- with (.Values.push).key }}{{ $_ := set $given "push" (dict "push-key" (b64enc .)) }}{{ end }}
{{- if and (.Values.telegram).token (not (.Values.telegram).existingSecret) }}
{{- $_ := set $given "telegram" (dict "token" (b64enc .Values.telegram.token)) }}
{{- end }}
{{- range $name, $data := $given }}
{{- with $data }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "kozel.metadata" (list $ $name) | nindent 2 }}
data:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
