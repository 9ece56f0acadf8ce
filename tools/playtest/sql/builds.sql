SELECT coalesce(build, '') AS build,
       count(DISTINCT session_id) AS sessions,
       count(DISTINCT nullif(player_id, '')) AS players,
       total(session_id NOT NULL AND NOT ended_cleanly) AS crashes
FROM main.peers
WHERE replayed <= {include_replays}
GROUP BY 1
ORDER BY 1;
