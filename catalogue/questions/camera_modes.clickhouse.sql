SELECT ifNull(`from`, '') AS label, sum(time_in_mode_s * weight) / 60 AS value, count() AS n
FROM {camera_mode_changed}
WHERE time_in_mode_s IS NOT NULL
GROUP BY label
ORDER BY value DESC, label;
