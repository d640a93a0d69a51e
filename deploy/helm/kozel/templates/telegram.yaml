{{- if and (.Values.telegram).token (not (.Values.telegram).existingSecret) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "kozel.metadata" (list . "telegram") | nindent 2 }}
data:
  token: {{ b64enc .Values.telegram.token }}
{{- end }}
