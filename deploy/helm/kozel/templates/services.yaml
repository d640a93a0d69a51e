apiVersion: v1
kind: Service
metadata:
  {{- include "kozel.metadata" (list . "gateway") | nindent 2 }}
  {{- $annotations := dict }}
  {{- if and .Values.gateway.googleLoadBalancer .Values.ingress.enabled }}
  {{- $_ := set $annotations "cloud.google.com/backend-config" (dict "default" (include "kozel.nameOf" (list . "gateway")) | toJson) }}
  {{- /* Straight to the pods. Through a node's port, the gateway would see the node as the proxy. */}}
  {{- $_ := set $annotations "cloud.google.com/neg" `{"ingress":true}` }}
  {{- end }}
  {{- with mergeOverwrite $annotations (.Values.gateway.service.annotations | default dict) }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.gateway.service.type }}
  {{- if ne .Values.gateway.service.type "ClusterIP" }}
  # Keeps the players' own addresses, which the limits count by.
  externalTrafficPolicy: Local
  {{- end }}
  ports:
    - {name: http, port: {{ .Values.gateway.service.port }}, targetPort: http, appProtocol: kubernetes.io/ws}
  selector:
    {{- include "kozel.selector" (list . "gateway") | nindent 4 }}
{{- range $part := concat (list "lobby" "table" "rating") (include "kozel.ownStores" . | fromJsonArray) }}
{{- $isStore := hasKey (get $.Values $part) "external" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "kozel.metadata" (list $ $part) | nindent 2 }}
spec:
  {{- if not $isStore }}
  # Callers balance for themselves, and pass over a replica that cannot answer, sooner than DNS could.
  clusterIP: None
  publishNotReadyAddresses: true
  {{- end }}
  ports:
    - {name: {{ $isStore | ternary $part "grpc" }}, port: {{ include "kozel.port" $part }}}
  selector:
    {{- include "kozel.selector" (list $ $part) | nindent 4 }}
{{- end }}
