SELECT intDiv(min(timestamp_ms), 1000) AS first_s,
       intDiv(max(timestamp_ms), 1000) AS last_s,
       min(game_time) AS first_game_s,
       max(game_time) AS last_game_s
FROM {events};
