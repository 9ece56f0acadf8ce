SELECT event,
       floor(unixepoch(timestamp_utc) / {CLOCK_STEP_S}) AS clock_step,
       floor(game_time / {GAME_STEP_S} + 1e-9) AS game_step,
       total(weight) AS count,
       count(*) AS n
FROM events
GROUP BY event, clock_step, game_step
ORDER BY event, clock_step, game_step;
