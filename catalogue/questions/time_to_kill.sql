-- title: Does a better weapon kill faster?
-- order: 1
-- events: enemy_killed
-- x: Weapon quality
-- y: Median time to kill (s)
-- sample: kills
-- finding: From quality {first.x} to {last.x}, the time to kill {first.series} goes from {first.y}
--   to {last.y}: {change}.
-- note: A line for each enemy, with a band around the middle half of its kills. Quality is rounded
--   to fifths, a hollow dot has under five kills, and kills with no weapon are left out.
SELECT coalesce(enemy, '') AS series,
       floor(quality * 5 + 0.500001) / 5 AS x,
       median(time_to_kill_s) AS y,
       percentile(time_to_kill_s, 25) AS low,
       percentile(time_to_kill_s, 75) AS high,
       count(*) AS n
FROM enemy_killed
JOIN (SELECT session_id, weapon_id, max(quality) AS quality
      FROM weapon_equipped
      WHERE weapon_id > 0
      GROUP BY session_id, weapon_id) USING (session_id, weapon_id)
WHERE quality NOT NULL AND time_to_kill_s NOT NULL
GROUP BY series, x
ORDER BY series, x;
