SELECT floor(intDiv(timestamp_ms, 1000) / {STEP_S}) AS step, sum(weight) AS count
FROM {events}
GROUP BY step;
