# Traefik with the entry points of its own chart, watching one namespace. The cluster-wide objects go with that namespace.
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: $namespace
  ownerReferences: [$owner]
spec:
  controller: traefik.io/ingress-controller
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: $namespace
  ownerReferences: [$owner]
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: $namespace
  ownerReferences: [$owner]
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: $namespace}
subjects: [{kind: ServiceAccount, name: traefik, namespace: $namespace}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: traefik
rules:
  - {apiGroups: [""], resources: [services, secrets], verbs: [get, list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: traefik
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: traefik}
subjects: [{kind: ServiceAccount, name: traefik, namespace: $namespace}]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: traefik
---
apiVersion: v1
kind: Service
metadata:
  name: site
spec:
  selector: {app.kubernetes.io/name: traefik}
  ports:
    - {name: web, port: 80, targetPort: 8000}
    - {name: websecure, port: 443, targetPort: 8443}
---
apiVersion: v1
kind: Pod
metadata:
  name: traefik
  labels: {app.kubernetes.io/name: traefik}
spec:
  serviceAccountName: traefik
  enableServiceLinks: false
  securityContext:
    runAsNonRoot: true
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: traefik
      image: $image
      imagePullPolicy: IfNotPresent
      args:
        - --entryPoints.web.address=:8000
        - --entryPoints.websecure.address=:8443
        - --entryPoints.websecure.http.tls=true
        - --providers.kubernetesIngress.namespaces=$namespace
        - --providers.kubernetesIngress.allowEmptyServices=true
        - --ping=true
        - --global.checkNewVersion=false
      resources:
        requests: {cpu: 50m}
      readinessProbe:
        httpGet: {path: /ping, port: 8080}
        periodSeconds: 2
        timeoutSeconds: 5
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
