SELECT peer_build AS build,
       uniqExactIf(session_id, session_id != '') AS sessions,
       uniqExactIf(peer_player_id, peer_player_id != '') AS players,
       countIf(session_id != '' AND NOT clean) AS crashes
FROM telemetry.peers
GROUP BY build
ORDER BY build;
