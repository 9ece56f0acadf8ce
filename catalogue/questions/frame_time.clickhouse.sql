SELECT if(is_server, 'servers and hosts', 'clients') AS panel,
       build AS label,
       -- quantileExact takes the upper of two middle values. Of the negatives, it takes the lower.
       (quantileExact(0.5)(frame_ms) - quantileExact(0.5)(-frame_ms)) / 2 AS value,
       value + 0 AS low,
       (quantileExact(0.5)(p95_frame_ms) - quantileExact(0.5)(-p95_frame_ms)) / 2 AS high,
       count() AS n
FROM {perf_sample}
WHERE frame_ms IS NOT NULL AND p95_frame_ms IS NOT NULL
GROUP BY panel, label
ORDER BY panel, label;
