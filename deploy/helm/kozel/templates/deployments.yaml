{{- range $service, $callees := include "kozel.calls" . | fromYaml }}
{{- $it := list $ $service }}
{{- $own := include "kozel.serviceValues" $it | fromYaml }}
{{- $authorities := dict }}
{{- range $callee := $callees }}
{{- with dig "external" "caSecret" "" (get $.Values $callee) }}{{ $_ := set $authorities $callee . }}{{ end }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "kozel.metadata" $it | nindent 2 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  # Longer than clusters cache DNS, so that when an old replica goes, its callers can find the new one.
  minReadySeconds: 35
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "kozel.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "kozel.labels" $it | nindent 8 }}
      annotations:
        {{- $urls := list $.Values.redis.external.url $.Values.nats.external.url $.Values.postgres.external.url }}
        {{- $annotations := dict "checksum/store-urls" (toJson $urls | sha256sum) }}
        {{- if and (eq $service "lobby") ($.Values.telegram).token }}
        {{- $_ := set $annotations "checksum/telegram" (sha256sum $.Values.telegram.token) }}
        {{- end }}
        {{- if and (eq $service "lobby") ($.Values.push).key }}
        {{- $_ := set $annotations "checksum/push-key" (sha256sum $.Values.push.key) }}
        {{- end }}
        {{- if $.Values.monitoring.scrapeAnnotations }}
        {{- $_ := merge $annotations (dict "prometheus.io/scrape" "true" "prometheus.io/port" "9090") }}
        {{- end }}
        {{- mergeOverwrite $annotations $own.podAnnotations | toYaml | nindent 8 }}
    spec:
      {{- include "kozel.podBasics" (list $ $own 10001) | nindent 6 }}
      terminationGracePeriodSeconds: {{ add $own.drainSeconds 15 }}
      containers:
        - name: {{ $service }}
          image: {{ include "kozel.image" $ | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [serve, {{ $service }}]
          env:
            {{- include "kozel.env" $it | nindent 12 }}
          ports:
            - {name: ops, containerPort: 9090}
            {{- with include "kozel.port" $service }}
            - {name: {{ eq $service "gateway" | ternary "http" "grpc" }}, containerPort: {{ . }}}
            {{- end }}
          # /healthz speaks of the process alone, so no store's outage restarts a pod.
          startupProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 10
            timeoutSeconds: 5
          # A gateway is of use without any store: it keeps sockets, and tells the players what is wrong.
          readinessProbe:
            httpGet: {path: {{ eq $service "gateway" | ternary "/healthz" "/readyz?traffic" | quote }}, port: ops}
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            {{- toYaml $own.resources | nindent 12 }}
          {{- include "kozel.containerSecurity" $ | nindent 10 }}
      {{- with $authorities }}
          volumeMounts:
            {{- range $store, $_ := . }}
            - {name: {{ $store }}-ca, mountPath: /etc/kozel/{{ $store }}, readOnly: true}
            {{- end }}
      volumes:
        {{- range $store, $secret := . }}
        - name: {{ $store }}-ca
          secret:
            secretName: {{ $secret }}
            items: [{key: ca.crt, path: ca.crt}]
        {{- end }}
      {{- end }}
      {{- $required := $own.mustSpreadOver | default list }}
      {{- with concat $required ($own.spreadOver | default list) | uniq }}
      topologySpreadConstraints:
        {{- range . }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: {{ has . $required | ternary "DoNotSchedule" "ScheduleAnyway" }}
          # Neither a lost machine nor the replicas that an upgrade is replacing count.
          nodeTaintsPolicy: Honor
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "kozel.selector" $it | nindent 14 }}
        {{- end }}
      {{- end }}
{{- end }}
