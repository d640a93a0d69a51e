{{- $gateway := list . "gateway" }}
{{- with .Values.ingress }}
{{- if .enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "kozel.metadata" $gateway | nindent 2 }}
  annotations:
    {{- /* What Contour and F5 NGINX need for sockets and for a match file of 7 MB. Others ignore these. */}}
    {{- $needs := dict
      "projectcontour.io/websocket-routes" "/"
      "projectcontour.io/response-timeout" "60s"
      "nginx.org/websocket-services" (include "kozel.nameOf" $gateway)
      "nginx.org/client-max-body-size" "8m"
    }}
    {{- mergeOverwrite $needs (.annotations | default dict) | toYaml | nindent 4 }}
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
      {{- if not $.Values.gateway.googleLoadBalancer }}
      timeouts: {request: 0s}
      {{- end }}
      backendRefs: [{{ toJson $backend }}]
    - backendRefs: [{{ toJson $backend }}]
{{- end }}
{{- end }}
