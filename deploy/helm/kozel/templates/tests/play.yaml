{{- $test := .Values.test | default dict }}
{{- $inside := printf "http://%s:%v" (include "kozel.nameOf" (list . "gateway")) .Values.gateway.service.port }}
{{- $url := $test.url | default (include "kozel.publicUrl" .) | default $inside }}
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
  {{- with $test.hostAliases }}
  hostAliases:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  containers:
    # Four guests play a whole match, and check its deals and its file from the archive.
    - name: play
      image: {{ include "kozel.image" . | quote }}
      imagePullPolicy: {{ .Values.image.pullPolicy }}
      args: [load, "--url={{ $url }}", --json, --tables=1]
      env:
        {{- /* The token never leaves the cluster in clear. */}}
        {{- if or (eq $url $inside) (hasPrefix "https:" $url) }}
        {{- include "kozel.fromSecret" (list "KOZEL_OPERATOR_TOKEN" (include "kozel.secretName" .) "operator-token") | nindent 8 }}
        {{- end }}
        {{- if $test.caSecret }}
        - {name: SSL_CERT_FILE, value: /etc/kozel/site/ca.crt}
        {{- end }}
      resources:
        requests: {cpu: 50m, memory: 96Mi}
        limits: {memory: 256Mi}
      {{- include "kozel.containerSecurity" . | nindent 6 }}
  {{- with $test.caSecret }}
      volumeMounts:
        - {name: site-ca, mountPath: /etc/kozel/site, readOnly: true}
  volumes:
    - name: site-ca
      secret:
        secretName: {{ . }}
        items: [{key: ca.crt, path: ca.crt}]
  {{- end }}
