SELECT unixepoch(min(timestamp_utc)) AS first_s,
       unixepoch(max(timestamp_utc)) AS last_s,
       min(game_time) AS first_game_s,
       max(game_time) AS last_game_s
FROM events;
