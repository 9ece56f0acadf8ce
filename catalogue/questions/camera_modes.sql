-- title: Which camera do players live in?
-- order: 5
-- events: camera_mode_changed
-- value: Time in the mode (min)
-- whole: sum
-- sample: stays in a mode
-- finding: Players spend {top.share} of their time in {top.label}.
-- note: A stay counts once it ends, so a crash loses the last one.
SELECT coalesce("from", '') AS label, total(time_in_mode_s * weight) / 60 AS value, count(*) AS n
FROM camera_mode_changed
WHERE time_in_mode_s NOT NULL
GROUP BY label
ORDER BY value DESC, label;
