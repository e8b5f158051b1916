# Run with: promtool test rules alerts-test.yml
rule_files:
  - alerts.yml
tests:
  - name: a pool runs dry, and its neighbour only for a moment
    interval: 1m
    input_series:
      - series: 'txhound_pool_dry_seconds_total{pool="a"}'
        values: '0+0x10 0+60x10'
      - series: 'txhound_pool_dry_seconds_total{pool="b"}'
        values: '0+1x21'
      - series: 'txhound_pool_borrow_timeouts_total{pool="a"}'
        values: '0+0x10 0+5x10'
    promql_expr_test:
      - expr: count(ALERTS{alertname="TxhoundPoolDry", alertstate="firing"}) or vector(0)
        eval_time: 10m
        exp_samples: [{value: 0}]
      - expr: count(ALERTS{alertname="TxhoundPoolDry", alertstate="firing"}) or vector(0)
        eval_time: 20m
        exp_samples: [{value: 1}]
      - expr: count(ALERTS{alertname="TxhoundBorrowsFail", alertstate="firing"}) or vector(0)
        eval_time: 10m
        exp_samples: [{value: 0}]
      - expr: count(ALERTS{alertname="TxhoundBorrowsFail", alertstate="firing"}) or vector(0)
        eval_time: 20m
        exp_samples: [{value: 1}]

  - name: one pool has 18 of 20 in use, and one has 10
    interval: 1m
    input_series:
      - series: 'txhound_pool_busy_seconds_total{pool="a"}'
        values: '0+1080x30'
      - series: 'txhound_pool_busy_seconds_total{pool="b"}'
        values: '0+600x30'
      - series: 'txhound_pool_max_connections{pool="a"}'
        values: '20+0x30'
      - series: 'txhound_pool_max_connections{pool="b"}'
        values: '20+0x30'
    promql_expr_test:
      - expr: count(ALERTS{alertname="TxhoundPoolNearlyDry", alertstate="firing"}) or vector(0)
        eval_time: 5m
        exp_samples: [{value: 0}]
      - expr: count(ALERTS{alertname="TxhoundPoolNearlyDry", alertstate="firing"}) or vector(0)
        eval_time: 25m
        exp_samples: [{value: 1}]

  - name: a violation is new once, and not again on another instance
    interval: 1m
    input_series:
      - series: 'txhound_findings_total{level="violation", known="false", site="a", instance="1"}'
        values: '1+1x80'
      - series: 'txhound_findings_total{level="violation", known="false", site="a", instance="2"}'
        values: '_x100 1+1x20'
      - series: 'txhound_findings_total{level="violation", known="true", site="b"}'
        values: '1+1x120'
      - series: 'txhound_findings_total{level="warning", known="false", site="c"}'
        values: '1+1x120'
    promql_expr_test:
      - expr: count(ALERTS{alertname="TxhoundNewViolation", alertstate="firing"}) or vector(0)
        eval_time: 5m
        exp_samples: [{value: 1}]
      - expr: count(ALERTS{alertname="TxhoundNewViolation", alertstate="firing"}) or vector(0)
        eval_time: 110m
        exp_samples: [{value: 0}]

  - name: a transaction and the log are stuck, and a hook fails
    interval: 1m
    input_series:
      - series: 'txhound_transaction_oldest_age_seconds'
        values: '0+60x10'
      - series: 'txhound_agent_log_lag_seconds'
        values: '0+60x10'
      - series: 'txhound_agent_problems_total{kind="hook"}'
        values: '0+0x5 1+0x5'
      - series: 'txhound_agent_problems_total{kind="metrics"}'
        values: '1+1x10'
    promql_expr_test:
      - expr: count(ALERTS{alertname="TxhoundStuckTransaction", alertstate="firing"}) or vector(0)
        eval_time: 4m
        exp_samples: [{value: 0}]
      - expr: count(ALERTS{alertname="TxhoundStuckTransaction", alertstate="firing"}) or vector(0)
        eval_time: 8m
        exp_samples: [{value: 1}]
      - expr: count(ALERTS{alertname="TxhoundLogBehind", alertstate="firing"}) or vector(0)
        eval_time: 4m
        exp_samples: [{value: 0}]
      - expr: count(ALERTS{alertname="TxhoundLogBehind", alertstate="firing"}) or vector(0)
        eval_time: 8m
        exp_samples: [{value: 1}]
      - expr: count(ALERTS{alertname="TxhoundBlind", alertstate="firing"}) or vector(0)
        eval_time: 4m
        exp_samples: [{value: 0}]
      - expr: count(ALERTS{alertname="TxhoundBlind", alertstate="firing"}) or vector(0)
        eval_time: 8m
        exp_samples: [{value: 1}]
