apiVersion: v1
kind: Pod
metadata:
  {{- include "kozel.metadata" (list . "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "kozel.podBasics" (list . .Values.defaults 10001) | nindent 2 }}
  restartPolicy: Never
  containers:
    # Four guests play a whole match, and check its deals and its file from the archive.
    - name: play
      image: {{ include "kozel.image" . | quote }}
      imagePullPolicy: {{ .Values.image.pullPolicy }}
      args: [load, "--url=http://{{ include "kozel.nameOf" (list . "gateway") }}:{{ .Values.gateway.service.port }}", --json, --tables=1]
      env:
        {{- include "kozel.fromSecret" (list "KOZEL_OPERATOR_TOKEN" (include "kozel.secretName" .) "operator-token") | nindent 8 }}
      resources:
        requests: {cpu: 50m, memory: 96Mi}
        limits: {memory: 256Mi}
      {{- include "kozel.containerSecurity" . | nindent 6 }}
