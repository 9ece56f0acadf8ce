SELECT min(unixepoch(timestamp_utc)) AS first_s,
       max(unixepoch(timestamp_utc)) AS last_s,
       min(game_time) AS first_game_s,
       max(game_time) AS last_game_s
FROM events;
