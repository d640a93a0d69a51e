{{/* The lobby's variable with the bot's token. Empty if the site has no bot. */}}
{{- define "kozel.telegramToken" -}}
{{- $bot := .Values.telegram | default dict }}
{{- if $bot.existingSecret }}
{{- include "kozel.fromSecret" (list "KOZEL_TELEGRAM_TOKEN" $bot.existingSecret $bot.key) }}
{{- else if $bot.token }}
{{- include "kozel.fromSecret" (list "KOZEL_TELEGRAM_TOKEN" (include "kozel.nameOf" (list . "telegram")) "token") }}
{{- end }}
{{- end }}

{{/* The site's address, for the bot's links. */}}
{{- define "kozel.publicOrigin" -}}
{{- $given := get (.Values.lobby.env | default dict) "KOZEL_PUBLIC_ORIGIN" | default (get .Values.env "KOZEL_PUBLIC_ORIGIN") }}
{{- if $given }}
{{- $given }}
{{- else if include "kozel.publicUrl" . }}
{{- include "kozel.publicUrl" . }}
{{- else }}
{{- fail "The Telegram bot's links need the site's address: set ingress, httpRoute or env.KOZEL_PUBLIC_ORIGIN." }}
{{- end }}
{{- end }}
