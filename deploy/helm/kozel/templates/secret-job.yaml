{{- /* Passwords are made in the cluster, once. Made by the templates, they would differ at each rendering. */}}
{{- define "kozel.secretHook" -}}
{{ include "kozel.metadata" (list (first .) "secrets") }}
annotations:
  helm.sh/hook: pre-install,pre-upgrade
  helm.sh/hook-weight: {{ last . | quote }}
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
  helm.sh/hook-output-log-policy: hook-failed
{{- end }}

{{- if not .Values.existingSecret }}
{{- $secret := include "kozel.name" . }}
{{- $job := include "kozel.nameOf" (list . "secrets") }}
{{- $claim := printf "data-%s-0" (include "kozel.nameOf" (list . "postgres")) }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "kozel.secretHook" (list . -3) | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "kozel.secretHook" (list . -3) | nindent 2 }}
rules:
  # Kubernetes cannot limit `create` by name.
  - {apiGroups: [""], resources: [secrets], verbs: [create]}
  - {apiGroups: [""], resources: [secrets], resourceNames: [{{ quote $secret }}], verbs: [patch]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], resourceNames: [{{ quote $claim }}], verbs: [get]}
  - {apiGroups: [batch], resources: [jobs], resourceNames: [{{ quote $job }}], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "kozel.secretHook" (list . -2) | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $job }}}
subjects:
  - {kind: ServiceAccount, name: {{ $job }}, namespace: {{ .Release.Namespace }}}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "kozel.secretHook" (list . -1) | nindent 2 }}
spec:
  backoffLimit: 2
  # For `kubectl apply`, which deletes no hook and cannot change a Job.
  ttlSecondsAfterFinished: 300
  template:
    metadata:
      labels:
        {{- include "kozel.labels" (list . "secrets") | nindent 8 }}
    spec:
      {{- $pod := include "kozel.podBasics" (list . .Values.defaults 10001) | fromYaml }}
      {{- set $pod "automountServiceAccountToken" true | toYaml | nindent 6 }}
      serviceAccountName: {{ $job }}
      restartPolicy: Never
      containers:
        - name: secrets
          image: {{ include "kozel.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: [python, -c, {{ .Files.Get "files/ensure_secret.py" | toJson }}]
          args:
            - /var/run/secrets/kubernetes.io/serviceaccount
            - {{ quote $secret }}
            {{- /* Argo CD would take a Secret with the `instance` label for its own. */}}
            - '{"app.kubernetes.io/name": "kozel", "app.kubernetes.io/component": "secrets"}'
            - {{ quote $job }}
            {{- if has "postgres" (include "kozel.ownStores" . | fromJsonArray) }}
            - {{ quote $claim }}
            {{- end }}
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            requests: {cpu: 10m, memory: 48Mi}
            limits: {memory: 128Mi}
          {{- include "kozel.containerSecurity" . | nindent 10 }}
{{- end }}
