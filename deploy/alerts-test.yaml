# Run with: promtool test rules alerts-test.yaml
rule_files:
  - alerts.yaml
tests:
  - interval: 1m
    input_series:
      - series: millrace_job_late{flink_job="late through restarts"}
        values: 1 1 1 stale 1 1 1 stale 1 1 1 stale 1 1 1 1
      - series: millrace_job_late{flink_job="late for a moment"}
        values: 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 0
      - series: millrace_job_last_seen_timestamp_seconds{flink_job="gone"}
        values: 0+0x15
      - series: millrace_job_last_seen_timestamp_seconds{flink_job="running"}
        values: 0+60x15
    promql_expr_test:
      - expr: count by (alertname, flink_job) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - labels: '{alertname="FlinkJobLate", flink_job="late through restarts"}'
            value: 1
          - labels: '{alertname="FlinkJobNotSeen", flink_job="gone"}'
            value: 1
