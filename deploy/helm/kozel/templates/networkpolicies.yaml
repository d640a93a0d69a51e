{{- if .Values.networkPolicy.enabled }}
{{- $calls := include "kozel.calls" . | fromYaml }}
{{- if include "kozel.backsUp" . }}{{ $_ := set $calls "backup" (list "postgres") }}{{ end }}
{{- range $part := concat (keys $calls | sortAlpha) (include "kozel.ownStores" . | fromJsonArray) }}
{{- $callers := list }}
{{- range $caller, $callees := $calls }}
{{- if has $part $callees }}{{ $callers = append $callers $caller }}{{ end }}
{{- end }}
{{- if eq $part "gateway" }}{{ $callers = list "test" }}{{ end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "kozel.metadata" (list $ $part) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "kozel.selector" (list $ $part) | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    {{- with $callers }}
    - ports: [{port: {{ include "kozel.port" $part }}}]
      from:
        {{- range . }}
        - podSelector:
            matchLabels:
              {{- include "kozel.selector" (list $ .) | nindent 14 }}
        {{- end }}
    {{- end }}
    {{- if eq $part "gateway" }}
    - ports: [{port: {{ include "kozel.port" $part }}}]
      {{- with $.Values.networkPolicy.publicFrom }}
      from:
        {{- toYaml . | nindent 8 }}
        {{- range include "kozel.googleRanges" $ | fromYamlArray }}
        - ipBlock: {cidr: {{ . }}}
        {{- end }}
      {{- end }}
    {{- end }}
    {{- if and (hasKey $calls $part) $.Values.networkPolicy.metricsFrom }}
    - ports: [{port: 9090}]
      from:
        {{- toYaml $.Values.networkPolicy.metricsFrom | nindent 8 }}
    {{- end }}
{{- end }}
{{- end }}
