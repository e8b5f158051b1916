# Prometheus alert rules for txhound. alerts-test.yml has a case for each.
groups:
  - name: txhound
    rules:
      - alert: TxhoundPoolDry
        expr: rate(txhound_pool_dry_seconds_total[5m]) > 0.1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "Pool {{ $labels.pool }} has no connection left. Run txhound's top to see who holds them."

      - alert: TxhoundPoolNearlyDry
        expr: rate(txhound_pool_busy_seconds_total[5m]) / txhound_pool_max_connections > 0.8
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Pool {{ $labels.pool }} is over 80% in use. txhound's report says which fix frees most."

      - alert: TxhoundBorrowsFail
        expr: increase(txhound_pool_borrow_timeouts_total[5m]) > 0
        labels:
          severity: critical
        annotations:
          summary: "Threads gave up waiting for a connection from {{ $labels.pool }}."

      # A series is born with its first finding, so it is new if no instance had it in the week before.
      - alert: TxhoundNewViolation
        expr: |
          sum by (job, rule, site, opener) (txhound_findings_total{level="violation", known="false"})
          unless
          sum by (job, rule, site, opener) (last_over_time(txhound_findings_total{level="violation", known="false"}[7d] offset 1h))
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.rule }} at {{ $labels.site }}, in a transaction of {{ $labels.opener }}."

      - alert: TxhoundStuckTransaction
        expr: txhound_transaction_oldest_age_seconds > 300
        labels:
          severity: warning
        annotations:
          summary: "A transaction has been open for over five minutes."

      - alert: TxhoundBlind
        expr: txhound_agent_problems_total{kind=~"hook|fault|bound"} > 0
        labels:
          severity: info
        annotations:
          summary: "The agent had a {{ $labels.kind }} problem, and may miss findings. Its log has the cause."

      - alert: TxhoundLogBehind
        expr: txhound_agent_log_lag_seconds > 300
        labels:
          severity: info
        annotations:
          summary: "The agent has not been able to write its log for five minutes."
