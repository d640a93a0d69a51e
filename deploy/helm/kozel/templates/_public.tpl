{{/* How players reach the site. */}}

{{/* The address of the Ingress or the HTTPRoute. Empty if there is neither. */}}
{{- define "kozel.publicUrl" -}}
{{- with .Values.ingress.enabled | ternary .Values.ingress .Values.httpRoute }}
{{- if .enabled }}http{{ if or .tlsSecret .externalTls }}s{{ end }}://{{ .host }}{{ end }}
{{- end }}
{{- end }}

{{/* Where Google's global load balancers and their health checks connect from, as a YAML list. */}}
{{- define "kozel.googleRanges" -}}
{{ .Values.gateway.googleLoadBalancer | default false | ternary "[130.211.0.0/22, 35.191.0.0/16]" "[]" }}
{{- end }}

{{/* The gateway's settings for what stands in front of it. Refuses what is unsafe and was not asked for. */}}
{{- define "kozel.proxySettings" -}}
{{- $gateway := .Values.gateway }}
{{- $proxies := $gateway.trustedProxies | default list }}
KOZEL_TRUSTED_PROXIES: {{ concat $proxies (include "kozel.googleRanges" . | fromYamlArray) | join "," | quote }}
{{- if include "kozel.publicUrl" . }}
{{- $env := mergeOverwrite (deepCopy .Values.env) ($gateway.env | default dict) }}
{{- $named := hasKey $env "KOZEL_TRUSTED_PROXIES" | ternary $env.KOZEL_TRUSTED_PROXIES $proxies }}
{{- if not (or $named $gateway.allowSharedAddress) }}
{{- fail "Behind a proxy, all players would count as one address and share its limits. Set gateway.trustedProxies to the network of your controller's pods, as in {10.42.0.0/16}, or on GKE to the load balancer's address. To accept one address, set gateway.allowSharedAddress=true." }}
{{- end }}
{{- if not $gateway.allowPlainHttp }}
{{- if and .Values.ingress.enabled (not (or .Values.ingress.tlsSecret .Values.ingress.externalTls)) }}
{{- fail "Passwords would travel in clear. Set ingress.tlsSecret, or ingress.externalTls=true if the controller has the host's certificate from elsewhere. To accept plain http, set gateway.allowPlainHttp=true." }}
{{- end }}
{{- if and .Values.httpRoute.enabled (not .Values.httpRoute.externalTls) }}
{{- fail "Passwords could travel in clear. Set httpRoute.externalTls=true if your Gateway has an https listener for the host. To accept plain http, set gateway.allowPlainHttp=true." }}
{{- end }}
{{- end }}
KOZEL_REQUIRE_TRUSTED_PROXY: {{ not $gateway.allowSharedAddress }}
KOZEL_REQUIRE_HTTPS: {{ not $gateway.allowPlainHttp }}
{{- /* A proxy must be the one to close an idle connection, or it answers 502. Google's waits for 600 s. */}}
KOZEL_IDLE_CONNECTION_SECONDS: 620
{{- end }}
{{- end }}
