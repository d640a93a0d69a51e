{{- if .Values.gateway.googleLoadBalancer }}
{{- $gateway := list . "gateway" }}
{{- /* Google's load balancer ends a socket after the backend's time-out, which is 30 s by default. */}}
{{- $timeouts := dict "timeoutSec" 86400 "connectionDraining" (dict "drainingTimeoutSec" 30) }}
{{- if .Values.ingress.enabled }}
---
apiVersion: cloud.google.com/v1
kind: BackendConfig
metadata:
  {{- include "kozel.metadata" $gateway | nindent 2 }}
spec:
  {{- toYaml $timeouts | nindent 2 }}
  healthCheck: {type: HTTP, requestPath: /healthz, port: {{ include "kozel.port" "gateway" }}}
{{- end }}
{{- if .Values.httpRoute.enabled }}
---
apiVersion: networking.gke.io/v1
kind: GCPBackendPolicy
metadata:
  {{- include "kozel.metadata" $gateway | nindent 2 }}
spec:
  default:
    {{- toYaml $timeouts | nindent 4 }}
  targetRef: {group: "", kind: Service, name: {{ include "kozel.nameOf" $gateway }}}
{{- end }}
{{- end }}
