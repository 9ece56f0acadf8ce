SELECT floor(unixepoch(timestamp_utc) / {STEP_S}) AS step, total(weight) AS count
FROM events
GROUP BY step;
