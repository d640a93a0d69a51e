# The image that `make image` builds. No public one exists, so the repository is required.
image:
  repository: ""
  # Empty for the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets, for every pod of the chart.
  pullSecrets: []

# A Secret to use in place of the one that the chart's Job makes once. Keys: `secret` (32+ characters),
# `operator-token` (16+), and for each store that the chart runs, `redis-password`, `nats-password` or
# `postgres-password` (letters and digits, a letter first).
existingSecret: ""

# Settings for all five services, as in {KOZEL_PRACTICE_TABLES: true}; see docs/settings.md. A service's own section
# may have an `env` too.
env: {}

# Web Push (docs/finding-a-game.md#calls). It works on any https site as it is: the lobby makes a key, and keeps it in PostgreSQL.
push:
  enabled: true
  # The push services that the lobby may send to. Empty for those of Google, Mozilla, Apple and Microsoft.
  hosts: []
  # A key of your own, from `openssl rand -base64 32`. It is put into a Secret.
  key: ""
  # Or a Secret of yours that has it, under `push-key`.
  existingSecret: ""

# The site's IANA time zone, for the evening, the puzzle of the day, and times in a link's preview.
timeZone: Asia/Almaty

# The regular evening, at this time every day; see docs/meeting.md.
evening:
  enabled: true
  time: "20:00"

clusterDomain: cluster.local

# What the five services have in common. A service's own section, below, can override any of it.
defaults:
  # Ignored while autoscaling is on.
  replicas: 2
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 6
    # The CPU of one replica at which another is added. A replica cannot use more than one core.
    targetCPU: 500m
  podDisruptionBudget:
    # How many replicas a drain may evict at once.
    maxUnavailable: 1
  # After SIGTERM, how long a replica goes on serving while its address is withdrawn.
  drainSeconds: 5
  podAnnotations: {}
  # These three also place the chart's other pods.
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # Node labels over which to spread the replicas, where there is a choice.
  spreadOver: [kubernetes.io/hostname, topology.kubernetes.io/zone]
  # The same, but a replica waits rather than make the spread uneven.
  mustSpreadOver: []

# docs/kubernetes.md says what load these resources allow for. CPU has no limit, since throttling would stall tables.
gateway:
  resources:
    requests: {cpu: 140m, memory: 160Mi}
    limits: {memory: 768Mi}
  service:
    type: ClusterIP
    port: 80
    annotations: {}
  # The addresses or networks of your ingress controller, and of any proxy in front of it. Required with `ingress` or
  # `httpRoute`. A request that another address has forwarded is refused.
  trustedProxies: []
  # Allows a site without the right trustedProxies. All players then share the limits of one address.
  allowSharedAddress: false
  # Allows plain http through `ingress` or `httpRoute`, so that passwords travel unencrypted.
  allowPlainHttp: false
  # For GKE's own Ingress or Gateway. It keeps sockets open past 30 s, and trusts Google's proxies. Put the load
  # balancer's own address in trustedProxies.
  googleLoadBalancer: false
table:
  resources:
    requests: {cpu: 130m, memory: 160Mi}
    limits: {memory: 512Mi}
lobby:
  resources:
    requests: {cpu: 100m, memory: 160Mi}
    limits: {memory: 320Mi}
rating:
  resources:
    requests: {cpu: 25m, memory: 128Mi}
    # Room for four match files of 5 MB being checked at once.
    limits: {memory: 512Mi}
bot:
  resources:
    requests: {cpu: 100m, memory: 288Mi}
    limits: {memory: 512Mi}

# Each store is one pod of its official image, unless `external` names another. A new image or new resources restart it.
redis:
  image: redis:7.4
  # This applies only at install. To grow a volume later, edit its PersistentVolumeClaim.
  storage: 1Gi
  # Empty for the default class. This too applies only at install.
  storageClass: ""
  resources:
    requests: {cpu: 80m, memory: 64Mi}
    limits: {memory: 512Mi}
  external:
    # The whole URL, password included; rediss:// for TLS, redis+sentinel:// for Sentinel (docs/stores.md).
    # It is put into a Secret.
    url: ""
    # Or a Secret of yours that has the URL, under `key`.
    existingSecret: ""
    key: url
    # That Secret's key with the Sentinels' own password, if they have one.
    sentinelPasswordKey: ""
    # A Secret with `ca.crt`, if the server's certificate is not from a public authority.
    caSecret: ""
nats:
  image: nats:2.11-alpine
  storage: 1Gi
  storageClass: ""
  resources:
    requests: {cpu: 25m, memory: 64Mi}
    limits: {memory: 256Mi}
  # As for Redis; tls:// for TLS.
  external: {url: "", existingSecret: "", key: url, caSecret: ""}
postgres:
  # A volume opens only with the major version that made it.
  image: postgres:17
  storage: 5Gi
  storageClass: ""
  resources:
    requests: {cpu: 100m, memory: 192Mi}
    limits: {memory: 768Mi}
  # As for Redis; ?sslmode=verify-full for TLS.
  external: {url: "", existingSecret: "", key: url, caSecret: ""}

# Dumps of PostgreSQL, on a volume of their own that outlives an uninstall.
backup:
  # `auto` backs up the chart's own PostgreSQL, and `true` an external one too.
  enabled: auto
  everyHours: 6
  # How many are kept. The oldest goes only once a new one is whole.
  keep: 28
  # The volume must hold one dump more than `keep`. Its size and class apply only at install.
  storage: 10Gi
  # Empty for postgres.storageClass.
  storageClass: ""
  # Empty for postgres.image. Use your server's major version.
  image: ""
  resources:
    requests: {cpu: 10m, memory: 32Mi}
    limits: {memory: 256Mi}

# The site's Telegram bot (docs/telegram.md). With no token, Telegram is never contacted.
telegram:
  # From @BotFather. It is put into a Secret.
  token: ""
  # Or a Secret of yours that has the token, under `key`.
  existingSecret: ""
  key: token

# Publishes the site through an Ingress. docs/kubernetes.md says what each controller needs.
ingress:
  enabled: false
  className: ""
  host: ""
  # The Secret with the host's certificate.
  tlsSecret: ""
  # Or true, if the controller has the certificate from elsewhere.
  externalTls: false
  annotations: {}

# Publishes the site through the Gateway API.
httpRoute:
  enabled: false
  host: ""
  # As in [{name: public, namespace: gateways}].
  parentRefs: []
  # True if the Gateway has an https listener for the host.
  externalTls: false

# `helm test` plays through the host of `ingress` or `httpRoute`, if there is one.
test:
  # Another address to play through, as in https://kozel.example.com:8443.
  url: ""
  # A Secret with `ca.crt`, if the site's certificate is not from a public authority.
  caSecret: ""
  # If the cluster's DNS does not know the host, as in [{ip: 10.0.0.5, hostnames: [kozel.example.com]}].
  hostAliases: []

networkPolicy:
  enabled: true
  # Who may reach the gateways' public port, as NetworkPolicy peers. Empty for anybody.
  publicFrom: []
  # Who may reach the metrics.
  metricsFrom:
    - namespaceSelector: {}
  # Lets each service out only to DNS and to what it calls, and the lobby to port 443.
  egress:
    enabled: false
    # NetworkPolicy egress rules that lead to every node of an external store. Redis's include its Sentinels.
    redis: []
    nats: []
    postgres: []
    # Rules for every service, such as one to a collector of traces.
    extra: []

monitoring:
  # prometheus.io/* annotations on the pods.
  scrapeAnnotations: true
  # These two need the Prometheus Operator. `labels` are what your Prometheus selects them by.
  podMonitor: {enabled: false, labels: {}}
  alerts: {enabled: false, labels: {}}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboards:
    enabled: false
    labels: {grafana_dashboard: "1"}
