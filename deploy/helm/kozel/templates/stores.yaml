{{- range $store := include "kozel.ownStores" . | fromJsonArray }}
{{- $it := list $ $store }}
{{- $own := get $.Values $store }}
{{- $kind := include (printf "kozel.store.%s" $store) $ | fromYaml }}
{{- $_ := merge $kind.container.readinessProbe (dict "periodSeconds" 2 "timeoutSeconds" 3) }}
{{- with $kind.config }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "kozel.metadata" $it | nindent 2 }}
data:
  config: {{ quote . }}
{{- end }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "kozel.metadata" $it | nindent 2 }}
spec:
  serviceName: {{ include "kozel.nameOf" $it }}
  replicas: 1
  selector:
    matchLabels:
      {{- include "kozel.selector" $it | nindent 6 }}
  template:
    metadata:
      # Without the version, so that upgrading Kozel restarts no store.
      labels:
        {{- include "kozel.selector" $it | nindent 8 }}
    spec:
      {{- include "kozel.podBasics" (list $ $.Values.defaults 999) | nindent 6 }}
      containers:
        - name: {{ $store }}
          image: {{ $own.image | quote }}
          imagePullPolicy: IfNotPresent
          {{- toYaml $kind.container | nindent 10 }}
          env:
            {{- include "kozel.fromSecret" (list "PASSWORD" (include "kozel.secretName" $) (printf "%s-password" $store)) | nindent 12 }}
            {{- range $name, $value := $kind.env }}
            - {name: {{ $name }}, value: {{ quote $value }}}
            {{- end }}
          ports:
            - {name: {{ $store }}, containerPort: {{ include "kozel.port" $store }}}
          # Recovery from a crash may take long, and must not be cut short.
          startupProbe:
            tcpSocket: {port: {{ $store }}}
            periodSeconds: 1
            failureThreshold: 600
          livenessProbe:
            tcpSocket: {port: {{ $store }}}
            periodSeconds: 20
            timeoutSeconds: 5
          resources:
            {{- toYaml $own.resources | nindent 12 }}
          {{- include "kozel.containerSecurity" $ | nindent 10 }}
          volumeMounts:
            - {name: data, mountPath: {{ $kind.data }}}
            - {name: scratch, mountPath: /tmp, subPath: tmp}
            - {name: scratch, mountPath: /run/{{ eq $store "postgres" | ternary "postgresql" $store }}, subPath: run}
            {{- if $kind.config }}
            - {name: config, mountPath: /etc/store}
            {{- end }}
      volumes:
        - name: scratch
          emptyDir: {sizeLimit: 64Mi}
        {{- if $kind.config }}
        - name: config
          configMap: {name: {{ include "kozel.nameOf" $it }}}
        {{- end }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $own.storageClass }}
        storageClassName: {{ . }}
        {{- end }}
        resources:
          requests: {storage: {{ $own.storage }}}
{{- end }}
