# A site with stores of its own, TLS, autoscaling and the Prometheus Operator. Change the names to yours.
image:
  repository: registry.example.com/kozel

existingSecret: kozel

redis:
  external: {existingSecret: kozel-stores, key: redis-url, caSecret: stores-ca}
nats:
  external: {existingSecret: kozel-stores, key: nats-url, caSecret: stores-ca}
postgres:
  external: {existingSecret: kozel-stores, key: postgres-url, caSecret: stores-ca}

gateway:
  autoscaling: {enabled: true}
  trustedProxies: [10.0.0.0/8]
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

monitoring:
  scrapeAnnotations: false
  podMonitor: {enabled: true}
  alerts: {enabled: true}
  dashboards: {enabled: true}
