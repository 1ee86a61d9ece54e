# Example alerts on Millrace's /metrics. They take its scrape job to be named "millrace".
groups:
  - name: millrace
    rules:
      - alert: MillraceDown
        expr: up{job="millrace"} == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Millrace does not answer, or cannot read its store. Jobs keep the size that they have.

      - alert: MillraceLoopInTrouble
        expr: millrace_loops{state=~"failing|stalled|unreachable"} > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} of the watched jobs are {{ $labels.state }}, and are not being rescaled."

      # A job has no sample of this metric while it restarts, so a plain "for" would start anew.
      - alert: FlinkJobLate
        expr: avg_over_time(millrace_job_late[10m]) > 0.8
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.flink_job }} keeps missing its objective."

      # It also fires for a job that was stopped on purpose, and clears after an hour.
      - alert: FlinkJobNotSeen
        expr: time() - millrace_job_last_seen_timestamp_seconds > 600 < 3600
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.flink_job }} has not been seen running for over ten minutes."

      - alert: FlinkJobCannotBeScaled
        expr: millrace_job_note{note=~"left_alone|capacity_limit|slot_limit|budget|objective_out_of_reach"}
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "Millrace cannot size {{ $labels.flink_job }} for its load ({{ $labels.note }})."
