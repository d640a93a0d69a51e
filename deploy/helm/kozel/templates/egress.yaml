{{- $egress := .Values.networkPolicy.egress | default dict }}
{{- if and .Values.networkPolicy.enabled $egress.enabled }}
{{- $calls := include "kozel.calls" . | fromYaml }}
{{- $inside := concat (keys $calls) (include "kozel.ownStores" . | fromJsonArray) }}
{{- if include "kozel.backsUp" . }}{{ $_ := set $calls "backup" (list "postgres") }}{{ end }}
{{- range $part, $callees := $calls }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "kozel.metadata" (list $ (printf "%s-egress" $part)) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "kozel.selector" (list $ $part) | nindent 6 }}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- range $callee := $callees }}
    {{- if has $callee $inside }}
    - ports: [{port: {{ include "kozel.port" $callee }}}]
      to:
        - podSelector:
            matchLabels:
              {{- include "kozel.selector" (list $ $callee) | nindent 14 }}
    {{- else }}
    {{- $rules := get $egress $callee }}
    {{- if not $rules }}
    {{- fail (printf "Nothing could reach your %s. Set networkPolicy.egress.%s to the rules that lead to it." $callee $callee) }}
    {{- end }}
    {{- toYaml $rules | nindent 4 }}
    {{- end }}
    {{- end }}
    {{- if eq $part "lobby" }}
    # The push services and Telegram have no fixed addresses.
    - ports: [{port: 443}]
    {{- end }}
    {{- with $egress.extra }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
{{- end }}
