{{- $gateway := list . "gateway" }}
{{- with .Values.ingress }}
{{- if .enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "kozel.metadata" $gateway | nindent 2 }}
  {{- with .annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - {hosts: [{{ quote .host }}], secretName: {{ .tlsSecret }}}
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "kozel.nameOf" $gateway }}
                port: {name: http}
{{- end }}
{{- end }}
{{- with .Values.httpRoute }}
{{- if .enabled }}
{{- $backend := dict "name" (include "kozel.nameOf" $gateway) "port" $.Values.gateway.service.port }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "kozel.metadata" $gateway | nindent 2 }}
spec:
  parentRefs:
    {{- toYaml .parentRefs | nindent 4 }}
  hostnames: [{{ quote .host }}]
  rules:
    # A socket is one request that lasts the whole match.
    - matches: [{path: {type: Exact, value: /ws}}]
      timeouts: {request: 0s}
      backendRefs: [{{ toJson $backend }}]
    - backendRefs: [{{ toJson $backend }}]
{{- end }}
{{- end }}
