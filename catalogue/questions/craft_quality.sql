-- title: Is crafting fun, or a chore?
-- order: 4
-- events: activity_completed
-- value: Median quality
-- sample: activities
-- finding: At the {first.panel}, players leave {last.n} of {total.n} jobs to auto-play, for a
--   quality of {last.value} against {first.value} by hand.
-- note: A whisker spans the middle half. If most work is left to auto-play, or comes out as well
--   that way, the activity does not earn its place.
SELECT coalesce(activity, '') AS panel,
       iif(auto_play, 'Auto-play', 'By hand') AS label,
       median(quality) AS value,
       percentile(quality, 25) AS low,
       percentile(quality, 75) AS high,
       count(*) AS n
FROM activity_completed
WHERE quality NOT NULL AND auto_play NOT NULL
GROUP BY panel, auto_play
ORDER BY panel, auto_play;
