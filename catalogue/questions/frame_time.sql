-- title: How smoothly does each build run?
-- order: 7
-- events: perf_sample
-- value: Median frame time (ms)
-- sample: samples
-- finding: The slowest build is {top.label}, at {top.value} a frame on {top.panel}.
-- note: A whisker reaches to the 95th percentile of a typical sample.
SELECT iif(is_server, 'servers and hosts', 'clients') AS panel,
       coalesce(build, '') AS label,
       median(frame_ms) AS value,
       median(frame_ms) AS low,
       median(p95_frame_ms) AS high,
       count(*) AS n
FROM perf_sample
WHERE frame_ms NOT NULL AND p95_frame_ms NOT NULL
GROUP BY panel, label
ORDER BY panel, label;
