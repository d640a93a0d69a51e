# A site that can lose any one machine: replicated stores of its own (docs/stores.md), TLS, autoscaling, backups and
# the Prometheus Operator. Change the names and networks to yours.
image:
  repository: registry.example.com/kozel

existingSecret: kozel

# The Secret kozel-stores has:
#   redis-url          rediss+sentinel://:PASSWORD@sentinel-0.stores:26379,sentinel-1.stores:26379,sentinel-2.stores:26379/kozel
#   sentinel-password  the Sentinels' own password
#   nats-url           tls://kozel:PASSWORD@nats-0.stores:4222,tls://kozel:PASSWORD@nats-1.stores:4222,tls://kozel:PASSWORD@nats-2.stores:4222
#   postgres-url       postgresql://kozel:PASSWORD@pg-0.stores:5432,pg-1.stores:5432,pg-2.stores:5432/kozel?sslmode=verify-full
# A primary and two replicas, with three Sentinels. A move is acknowledged once a replica has it too.
redis:
  external: {existingSecret: kozel-stores, key: redis-url, sentinelPasswordKey: sentinel-password, caSecret: stores-ca}
# A cluster of three. The streams then have three replicas.
nats:
  external: {existingSecret: kozel-stores, key: nats-url, caSecret: stores-ca}
# With a synchronous standby, under a failover manager such as Patroni or CloudNativePG.
postgres:
  external: {existingSecret: kozel-stores, key: postgres-url, caSecret: stores-ca}

backup:
  enabled: true
  # Your server's major version.
  image: postgres:17
  storage: 50Gi

defaults:
  # Keeps each service's replicas spread evenly over the machines.
  mustSpreadOver: [kubernetes.io/hostname]

gateway:
  autoscaling: {enabled: true}
  # The network of Traefik's pods.
  trustedProxies: [10.42.0.0/16]
table:
  autoscaling: {enabled: true}
bot:
  autoscaling: {enabled: true}

ingress:
  enabled: true
  className: traefik
  host: kozel.example.com
  tlsSecret: kozel-tls

networkPolicy:
  publicFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: traefik}
  metricsFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  egress:
    enabled: true
    # For stores outside the cluster, name their network: [{ipBlock: {cidr: 10.1.0.0/24}}].
    redis:
      - to: &stores
          - namespaceSelector:
              matchLabels: {kubernetes.io/metadata.name: stores}
        ports: [{port: 6379}, {port: 26379}]
    nats:
      - {to: *stores, ports: [{port: 4222}]}
    postgres:
      - {to: *stores, ports: [{port: 5432}]}

monitoring:
  scrapeAnnotations: false
  podMonitor: {enabled: true}
  alerts: {enabled: true}
  dashboards: {enabled: true}
