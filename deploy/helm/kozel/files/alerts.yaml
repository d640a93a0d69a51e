# Every selector begins with the same matcher of any namespace, which the chart narrows to its release's.
# Where `for` outlasts the window of a rate, one burst, such as an upgrade's, cannot fire the alert.
groups:
  - name: kozel
    rules:
      - alert: KozelServiceDown
        # A service with no pod has no `up` at all.
        expr: |
          max by (namespace, app_kubernetes_io_component) (
            up{namespace=~".+", app_kubernetes_io_name="kozel"}
            or 0 * absent(up{namespace=~".+", app_kubernetes_io_name="kozel", app_kubernetes_io_component="gateway"})
            or 0 * absent(up{namespace=~".+", app_kubernetes_io_name="kozel", app_kubernetes_io_component="lobby"})
            or 0 * absent(up{namespace=~".+", app_kubernetes_io_name="kozel", app_kubernetes_io_component="table"})
            or 0 * absent(up{namespace=~".+", app_kubernetes_io_name="kozel", app_kubernetes_io_component="rating"})
            or 0 * absent(up{namespace=~".+", app_kubernetes_io_name="kozel", app_kubernetes_io_component="bot"})
          ) == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: No replica of {{ $labels.app_kubernetes_io_component }} is up.
          runbook: docs/monitoring.md#kozelservicedown

      - alert: KozelRestarting
        # A job that raises ends its process, which may be back between two scrapes.
        expr: max by (namespace, pod) (changes(process_start_time_seconds{namespace=~".+", app_kubernetes_io_name="kozel"}[1h])) > 2
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pod }} has restarted {{ $value }} times in an hour."
          runbook: docs/monitoring.md#kozelrestarting

      - alert: KozelDependencyDown
        expr: count by (namespace, dependency) (kozel_dependency_up{namespace=~".+"} == 0)
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} of the replicas cannot use {{ $labels.dependency }}."
          runbook: docs/monitoring.md#kozeldependencydown

      - alert: KozelRedisUnsafe
        expr: max by (namespace) (kozel_redis_unsafe{namespace=~".+"}) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Matches are paused, because Redis's settings could lose a move.
          runbook: docs/monitoring.md#kozelredisunsafe

      - alert: KozelRedisNoReplica
        expr: |
          max by (namespace) (kozel_redis_replicas{namespace=~".+", state="in_step"})
          < max by (namespace) (kozel_redis_replicas{namespace=~".+", state="required"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Matches are paused, because Redis has too few replicas.
          runbook: docs/monitoring.md#kozelredisnoreplica

      - alert: KozelRedisDegraded
        expr: |
          max by (namespace) (kozel_redis_replicas{namespace=~".+", state="in_step"})
          < max by (namespace) (kozel_redis_replicas{namespace=~".+", state="known"})
          or max by (namespace) (kozel_redis_sentinels{namespace=~".+", state="answering"})
          < max by (namespace) (kozel_redis_sentinels{namespace=~".+", state="listed"})
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Redis lacks a replica or a Sentinel, or plays on without waiting for one.
          runbook: docs/monitoring.md#kozelredisdegraded

      - alert: KozelJobStopped
        # Jobs stop while a dependency is down, which has its own alert.
        expr: |
          count by (namespace, app_kubernetes_io_component, name) (kozel_job_stopped{namespace=~".+"} == 1)
          unless on (namespace) kozel_dependency_up{namespace=~".+"} == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "The job {{ $labels.name }} of {{ $labels.app_kubernetes_io_component }} has stopped."
          runbook: docs/monitoring.md#kozeljobstopped

      - alert: KozelJobHung
        expr: sum by (namespace, name) (increase(kozel_job_rounds_total{namespace=~".+", outcome="hung"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "The job {{ $labels.name }} hung, and was begun again."
          runbook: docs/monitoring.md#kozeljobhung

      - alert: KozelTaskFailed
        expr: sum by (namespace, app_kubernetes_io_component) (increase(kozel_task_failures_total{namespace=~".+"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A background task of {{ $labels.app_kubernetes_io_component }} has failed.
          runbook: docs/monitoring.md#kozeltaskfailed

      - alert: KozelTablesFailing
        # The second part is for a new replica that fails before its first scrape, and so shows no increase.
        expr: |
          sum by (namespace) (
            increase(kozel_table_failures_total{namespace=~".+"}[15m]) > 0
            or (
              kozel_table_failures_total{namespace=~".+"} > 0
              unless last_over_time(kozel_table_failures_total{namespace=~".+"}[1h] offset 15m)
            )
          )
        labels: {severity: critical}
        annotations:
          summary: A table's logic has raised, or its log cannot be read.
          runbook: docs/monitoring.md#kozeltablesfailing

      - alert: KozelTablesChangingHands
        expr: |
          sum by (namespace) (increase(kozel_table_takeovers_total{namespace=~".+"}[10m])) > 0
          or sum by (namespace) (increase(kozel_table_lease_breaks_total{namespace=~".+"}[10m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Tables have kept moving between replicas, or leases breaking, for half an hour.
          runbook: docs/monitoring.md#kozeltableschanginghands

      - alert: KozelResultsPilingUp
        # Every replica reports the whole site's figure. A busy site always has a few on their way.
        expr: max by (namespace) (kozel_results_waiting{namespace=~".+"}) > 20
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} finished matches are waiting for rating or lobby."
          runbook: docs/monitoring.md#kozelresultspilingup

      - alert: KozelResultsFailing
        expr: sum by (namespace, step) (rate(kozel_result_failures_total{namespace=~".+"}[3m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Finished matches are not being archived, as the step "{{ $labels.step }}" fails.
          runbook: docs/monitoring.md#kozelresultsfailing

      - alert: KozelStreamReplicasMissing
        expr: max by (namespace, stream) (kozel_stream_replicas_missing{namespace=~".+"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.stream }} lacks {{ $value }} of its replicas in NATS."
          runbook: docs/monitoring.md#kozelstreamreplicasmissing

      - alert: KozelMatchesLost
        # The second part is for a new replica that closes them before its first scrape, as after a restore.
        expr: |
          sum by (namespace) (
            increase(kozel_matches_lost_total{namespace=~".+"}[15m]) > 0
            or (
              kozel_matches_lost_total{namespace=~".+"} > 0
              unless last_over_time(kozel_matches_lost_total{namespace=~".+"}[1h] offset 15m)
            )
          )
        labels: {severity: critical}
        annotations:
          summary: Redis has lost matches that were in play.
          runbook: docs/monitoring.md#kozelmatcheslost

      - alert: KozelMessagesSetAside
        # The second part is for a series that is born above 0, and so shows no increase.
        expr: |
          sum by (namespace, consumer) (
            increase(kozel_messages_set_aside_total{namespace=~".+"}[15m]) > 0
            or (
              kozel_messages_set_aside_total{namespace=~".+"} > 0
              unless last_over_time(kozel_messages_set_aside_total{namespace=~".+"}[1h] offset 15m)
            )
          )
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.consumer }} could not handle a message."
          runbook: docs/monitoring.md#kozelmessagessetaside

      - alert: KozelTurnCallsMissed
        expr: sum by (namespace) (increase(kozel_turn_calls_missed_total{namespace=~".+"}[15m])) > 5
        labels: {severity: warning}
        annotations:
          summary: Players are not being called back to their matches in time.
          runbook: docs/monitoring.md#kozelturncallsmissed

      - alert: KozelMovesSlow
        expr: |
          histogram_quantile(0.99, sum by (namespace, le) (rate(kozel_move_latency_seconds_bucket{namespace=~".+"}[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than one move in a hundred takes over 250 ms.
          runbook: docs/monitoring.md#kozelmovesslow

      - alert: KozelEventLoopLagging
        expr: |
          histogram_quantile(0.9, sum by (namespace, pod, le) (rate(kozel_event_loop_lag_seconds_bucket{namespace=~".+"}[5m]))) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pod }} runs over 100 ms late a tenth of the time."
          runbook: docs/monitoring.md#kozeleventlooplagging

      - alert: KozelRpcErrors
        # The other statuses are refusals, of a caller's mistake or by the rules.
        expr: |
          sum by (namespace, method) (rate(kozel_rpc_calls_total{namespace=~".+", status=~"internal|unavailable"}[5m]))
          / sum by (namespace, method) (rate(kozel_rpc_calls_total{namespace=~".+", status!="opened"}[5m]))
          > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls of {{ $labels.method }} fail."
          runbook: docs/monitoring.md#kozelrpcerrors

      - alert: KozelHttpErrors
        # The public health checks answer 503 on purpose, as during maintenance. A 504 is a caller's own time-out.
        expr: |
          sum by (namespace, route) (rate(kozel_http_requests_total{namespace=~".+", route!~"/healthz|/readyz", status=~"50[0-3]"}[5m]))
          / sum by (namespace, route) (rate(kozel_http_requests_total{namespace=~".+"}[5m]))
          > 0.05
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the requests for {{ $labels.route }} fail."
          runbook: docs/monitoring.md#kozelhttperrors

      - alert: KozelBotsNotAnswering
        expr: |
          sum by (namespace) (rate(kozel_moves_total{namespace=~".+", by="fallback"}[5m]))
          / sum by (namespace) (rate(kozel_moves_total{namespace=~".+", by=~"bot|fallback"}[5m]))
          > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Tables make {{ $value | humanizePercentage }} of the bots' moves for them.
          runbook: docs/monitoring.md#kozelbotsnotanswering

      - alert: KozelReviewsStalled
        expr: |
          max by (namespace) (kozel_reviews_waiting{namespace=~".+"}) > 0
          unless sum by (namespace) (rate(kozel_review_rounds_total{namespace=~".+", asker="background", outcome="done"}[1h])) > 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: Rated matches have waited for six hours, and none is being reviewed.
          runbook: docs/monitoring.md#kozelreviewsstalled

      - alert: KozelPuzzleSearchStalled
        expr: |
          sum by (namespace) (rate(kozel_puzzle_searches_total{namespace=~".+", outcome="unanswered"}[1h])) > 0
          unless sum by (namespace) (rate(kozel_puzzle_searches_total{namespace=~".+", outcome=~"found|nothing"}[1h])) > 0
          unless (
            sum by (namespace) (rate(kozel_review_rounds_total{namespace=~".+", asker="background", outcome="done"}[1h])) > 0.1
            unless sum by (namespace) (rate(kozel_review_rounds_total{namespace=~".+", asker="background", outcome="done"}[1h]))
              < 20 * sum by (namespace) (rate(kozel_results_received_total{namespace=~".+", outcome="archived"}[1h]))
          )
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: For six hours no bot has searched a public match for puzzles.
          runbook: docs/monitoring.md#kozelpuzzlesearchstalled

      - alert: KozelFairPlayStalled
        expr: |
          max by (namespace) (kozel_fair_play_waiting{namespace=~".+"}) > 0
          unless sum by (namespace) (rate(kozel_fair_play_matches_total{namespace=~".+", outcome="counted"}[10m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Rated matches wait to be examined for fair play, and none is being counted.
          runbook: docs/monitoring.md#kozelfairplaystalled

      - alert: KozelFairPlayUnreadable
        expr: sum by (namespace) (rate(kozel_fair_play_matches_total{namespace=~".+", outcome="unreadable"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: An archived rated match cannot be read, and is left out of the evidence of cheating.
          runbook: docs/monitoring.md#kozelfairplayunreadable

      - alert: KozelVoidingStalled
        # A replica that finds another at the work ends its round well, so KozelJobStopped may stay silent.
        expr: max by (namespace) (kozel_voidings_waiting{namespace=~".+"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Voidings have been under way for half an hour.
          runbook: docs/monitoring.md#kozelvoidingstalled

      - alert: KozelSiteFull
        # These two calls have that status only for SERVER_FULL.
        expr: |
          sum by (namespace) (
            rate(kozel_rpc_calls_total{namespace=~".+", method=~".*/CheckSeat|.*/CreateTable", status="resource_exhausted"}[5m])
          ) > 0
        labels: {severity: warning}
        annotations:
          summary: Players are turned away, as the site has all the tables it may.
          runbook: docs/monitoring.md#kozelsitefull

      - alert: KozelGatewayFull
        expr: sum by (namespace, pod) (rate(kozel_limit_refusals_total{namespace=~".+", limit="sockets"}[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Players are turned away, as {{ $labels.pod }} has all the sockets it may.
          runbook: docs/monitoring.md#kozelgatewayfull

      - alert: KozelProxyRefused
        expr: sum by (namespace, reason) (rate(kozel_proxy_refusals_total{namespace=~".+"}[2m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "The gateway refuses what a proxy forwards: {{ $labels.reason }}."
          runbook: docs/monitoring.md#kozelproxyrefused

      - alert: KozelPlayersShareAddress
        expr: |
          sum by (namespace) (kozel_busiest_address_sockets{namespace=~".+"})
          / (sum by (namespace) (kozel_open_sockets{namespace=~".+"}) >= 40)
          > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the sockets count as one address."
          runbook: docs/monitoring.md#kozelplayersshareaddress

      - alert: KozelBackupTooOld
        # With no backup yet the time is 0, and with no pod there is none.
        expr: |
          max by (namespace) (
            time() - kozel_backup_timestamp_seconds{namespace=~".+"} > 2 * kozel_backup_interval_seconds{namespace=~".+"}
            or kozel_backup_timestamp_seconds{namespace=~".+"} == 0
            or absent(kozel_backup_timestamp_seconds{namespace=~".+"})
          )
        for: 30m
        labels: {severity: critical}
        annotations:
          summary: There is no recent backup of PostgreSQL.
          runbook: docs/monitoring.md#kozelbackuptooold

      - alert: KozelTelegramTokenRefused
        expr: sum by (namespace) (rate(kozel_telegram_polls_total{namespace=~".+", outcome="token_refused"}[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Telegram refuses the bot's token.
          runbook: docs/monitoring.md#kozeltelegramtokenrefused

      - alert: KozelTelegramNotReceiving
        expr: sum by (namespace, outcome) (rate(kozel_telegram_polls_total{namespace=~".+", outcome=~"conflict|failed"}[3m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The Telegram bot's requests for updates keep ending in: {{ $labels.outcome }}."
          runbook: docs/monitoring.md#kozeltelegramnotreceiving

      - alert: KozelCallsLost
        # A few are lost on any site, and on a small one they can be a large share.
        expr: |
          sum by (namespace, channel) (increase(kozel_call_sends_total{namespace=~".+", outcome=~"refused|stale"}[1h]))
          / sum by (namespace, channel) (increase(kozel_call_sends_total{namespace=~".+", outcome=~"sent|refused|stale"}[1h]))
          > 0.2
          and sum by (namespace, channel) (increase(kozel_call_sends_total{namespace=~".+", outcome=~"refused|stale"}[1h])) > 4
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls by {{ $labels.channel }} do not reach their players."
          runbook: docs/monitoring.md#kozelcallslost

      - alert: KozelRemindersLate
        expr: sum by (namespace) (rate(kozel_reminders_total{namespace=~".+", outcome=~"late|failed"}[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Booked tables open late or not at all, or reminders do not go out in time.
          runbook: docs/monitoring.md#kozelreminderslate

      - alert: KozelLobbyWorkFailing
        expr: sum by (namespace, work) (rate(kozel_lobby_failures_total{namespace=~".+"}[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: The lobby cannot finish its work on some {{ $labels.work }}.
          runbook: docs/monitoring.md#kozellobbyworkfailing
