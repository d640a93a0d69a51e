{{- if include "kozel.backsUp" . }}
{{- $it := list . "backup" }}
{{- $own := .Values.backup }}
{{- $every := mul $own.everyHours 3600 }}
{{- $authority := .Values.postgres.external.caSecret }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "kozel.metadata" $it | nindent 2 }}
data:
  backup: {{ .Files.Get "files/backup.sh" | toJson }}
---
{{- /*
Not a CronJob: its volume would stay unbound, and hold up `--wait`, until the first run, and between runs there would be
no pod to report the backups' age or to restore from.
*/}}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "kozel.metadata" $it | nindent 2 }}
spec:
  serviceName: {{ include "kozel.nameOf" $it }}
  replicas: 1
  # So that an upgrade replaces a pod that a wrong image keeps from starting.
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "kozel.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "kozel.labels" $it | nindent 8 }}
      annotations:
        kubectl.kubernetes.io/default-container: backup
        checksum/store-urls: {{ sha256sum .Values.postgres.external.url }}
        {{- if .Values.monitoring.scrapeAnnotations }}
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
        {{- end }}
    spec:
      {{- $database := dict "matchLabels" (include "kozel.selector" (list . "postgres") | fromYaml) }}
      {{- $apart := dict "weight" 100 "podAffinityTerm" (dict "topologyKey" "kubernetes.io/hostname" "labelSelector" $database) }}
      {{- $affinity := dict "podAntiAffinity" (dict "preferredDuringSchedulingIgnoredDuringExecution" (list $apart)) }}
      {{- include "kozel.podBasics" (list . (merge (deepCopy .Values.defaults) (dict "affinity" $affinity)) 999) | nindent 6 }}
      containers:
        - name: backup
          image: {{ $own.image | default .Values.postgres.image | quote }}
          imagePullPolicy: IfNotPresent
          command: [/scripts/backup, schedule]
          workingDir: /backups
          env:
            {{- include "kozel.storeUrl" (list . "postgres") | nindent 12 }}
            - {name: BACKUP_FOLDER, value: /backups}
            - {name: BACKUP_EVERY_SECONDS, value: {{ quote $every }}}
            - {name: BACKUP_KEEP, value: {{ int $own.keep | quote }}}
            - {name: PGCONNECT_TIMEOUT, value: "10"}
            - {name: PGTARGETSESSIONATTRS, value: read-write}
            {{- if $authority }}
            - {name: PGSSLROOTCERT, value: /etc/kozel/postgres/ca.crt}
            {{- end }}
          resources:
            {{- toYaml $own.resources | nindent 12 }}
          {{- include "kozel.containerSecurity" . | nindent 10 }}
          volumeMounts:
            - {name: data, mountPath: /backups}
            - {name: scripts, mountPath: /scripts}
            {{- if $authority }}
            - {name: postgres-ca, mountPath: /etc/kozel/postgres, readOnly: true}
            {{- end }}
        - name: metrics
          image: {{ include "kozel.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: [python, -c, {{ .Files.Get "files/backup_metrics.py" | toJson }}]
          args: [/backups, {{ quote $every }}, "9090"]
          ports:
            - {name: ops, containerPort: 9090}
          resources:
            requests: {cpu: 5m, memory: 24Mi}
            limits: {memory: 64Mi}
          {{- include "kozel.containerSecurity" . | nindent 10 }}
          volumeMounts:
            - {name: data, mountPath: /backups, readOnly: true}
      volumes:
        - name: scripts
          configMap: {name: {{ include "kozel.nameOf" $it }}, defaultMode: 365}
        {{- with $authority }}
        - name: postgres-ca
          secret:
            secretName: {{ . }}
            items: [{key: ca.crt, path: ca.crt}]
        {{- end }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $own.storageClass | default .Values.postgres.storageClass }}
        storageClassName: {{ . }}
        {{- end }}
        resources:
          requests: {storage: {{ $own.storage }}}
{{- end }}
